import type { ClaudeSession } from '../contracts/engine.ts'
import type { Log } from '../contracts/log.ts'
import type { Desk } from './desk.ts'

export declare function listSessions(desk: Desk, page: { offset: number; project?: string }): Promise<ClaudeSession[]>
export declare function readSession(desk: Desk, id: string): Promise<Log>
