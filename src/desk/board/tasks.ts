import type { HandlerInput, Output } from '../../contracts/api.ts'
import type { Desk } from '../desk.ts'

export declare function addTask(
  desk: Desk,
  id: string,
  body: HandlerInput<'POST /api/projects/:id/tasks'>['body'],
): Promise<{ id: string }>
export declare function readTask(desk: Desk, id: string): Promise<Output<'GET /api/tasks/:id'>>
export declare function changeTask(
  desk: Desk,
  id: string,
  body: HandlerInput<'PATCH /api/tasks/:id'>['body'],
): Promise<void>
export declare function removeTask(desk: Desk, id: string): Promise<{ message: string }>
