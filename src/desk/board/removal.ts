import type { Desk } from '../desk.ts'

export declare function removeTask(desk: Desk, id: string): Promise<{ message: string }>
export declare function removeProject(desk: Desk, id: string): Promise<void>
