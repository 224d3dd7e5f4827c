import type { Log } from '../contracts/log.ts'
import type { Desk } from './desk.ts'

export declare function readLog(desk: Desk, runId: string, page: { after?: number; before?: number }): Promise<Log>
