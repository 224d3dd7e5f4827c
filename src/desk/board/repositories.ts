import type { HandlerInput } from '../../contracts/api.ts'
import type { Desk } from '../desk.ts'

export declare function addRepository(desk: Desk, projectId: string, folder: string): Promise<{ id: string }>
export declare function changeRepository(
  desk: Desk,
  id: string,
  body: HandlerInput<'PATCH /api/repositories/:id'>['body'],
): Promise<void>
export declare function removeRepository(desk: Desk, id: string): Promise<void>
export declare function branchesOf(desk: Desk, id: string): Promise<string[]>
