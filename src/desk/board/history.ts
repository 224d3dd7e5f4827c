import type { HandlerInput, Output } from '../../contracts/api.ts'
import type { Desk } from '../desk.ts'

export declare function listRuns(
  desk: Desk,
  query: HandlerInput<'GET /api/runs'>['query'],
): Promise<Output<'GET /api/runs'>>
export declare function readStats(
  desk: Desk,
  query: HandlerInput<'GET /api/stats'>['query'],
): Promise<Output<'GET /api/stats'>>
