import type { InboxItem } from '../contracts/api-desk.ts'
import type { Answer } from '../contracts/permissions.ts'
import type { Desk } from './desk.ts'

export declare function listInbox(desk: Desk): Promise<InboxItem[]>
export declare function answerItem(desk: Desk, id: string, answer: Answer & { remember: boolean }): Promise<void>
