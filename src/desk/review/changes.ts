import type { Changes, CommentFields, FileDiff } from '../../contracts/changes.ts'
import type { Desk } from '../desk.ts'
import type { Standing } from '../records.ts'

export declare function readChanges(desk: Desk, id: string): Promise<Changes>
export declare function readDiff(desk: Desk, id: string, path: string): Promise<FileDiff>
export declare function addComment(desk: Desk, id: string, comment: CommentFields): Promise<{ id: string }>
export declare function removeComment(desk: Desk, id: string, commentId: string): Promise<void>
export declare function sendBack(desk: Desk, id: string, text: string): Promise<Standing>
