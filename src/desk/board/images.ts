import type { HandlerInput } from '../../contracts/api.ts'
import type { Desk } from '../desk.ts'

export declare function addImage(
  desk: Desk,
  id: string,
  body: HandlerInput<'POST /api/tasks/:id/images'>['body'],
): Promise<{ id: string }>
export declare function readImage(desk: Desk, id: string, imageId: string): Promise<{ name: string; content: Blob }>
export declare function removeImage(desk: Desk, id: string, imageId: string): Promise<void>
