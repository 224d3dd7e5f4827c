import type { Desk } from '../desk.ts'
export declare function dropOldLogs(desk: Desk): Promise<void>
