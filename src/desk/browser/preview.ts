import type { Preview } from '../../contracts/api-desk.ts'
import type { Desk } from '../desk.ts'

export declare function readPreview(desk: Desk, id: string): Promise<Preview>
export declare function startPreview(desk: Desk, id: string): Promise<Preview>
export declare function stopPreview(desk: Desk, id: string): Promise<void>
