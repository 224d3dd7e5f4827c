import type { HandlerInput, Output } from '../../contracts/api.ts'
import type { Desk } from '../desk.ts'

export declare function readBoard(
  desk: Desk,
  id: string,
  search: string,
): Promise<Output<'GET /api/projects/:id/board'>>
export declare function listCards(
  desk: Desk,
  id: string,
  query: HandlerInput<'GET /api/projects/:id/tasks'>['query'],
): Promise<Output<'GET /api/projects/:id/tasks'>>
export declare function listActivity(desk: Desk): Promise<Output<'GET /api/activity'>>
