import type { HandlerInput, Output } from '../../contracts/api.ts'
import type { Desk } from '../desk.ts'

export declare function listProjects(desk: Desk): Promise<Output<'GET /api/projects'>>
export declare function addProject(
  desk: Desk,
  body: HandlerInput<'POST /api/projects'>['body'],
): Promise<{ id: string }>
export declare function readProject(desk: Desk, id: string): Promise<Output<'GET /api/projects/:id'>>
export declare function changeProject(
  desk: Desk,
  id: string,
  body: HandlerInput<'PATCH /api/projects/:id'>['body'],
): Promise<void>
export declare function removeProject(desk: Desk, id: string): Promise<void>
