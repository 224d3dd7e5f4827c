import type { Stage } from '../../contracts/tasks.ts'
import type { Desk } from '../desk.ts'
import type { Standing, TaskRow } from '../records.ts'

export declare function move(desk: Desk, id: string, to: { stage: Stage; before: string | null }): Promise<Standing>
export declare function investigate(desk: Desk, id: string, feedback?: string): Promise<Standing>
export declare function editSpec(desk: Desk, id: string, text: string): Promise<Standing>
export declare function approve(desk: Desk, id: string, approval: { hash: string; start: boolean }): Promise<Standing>
export declare function implement(desk: Desk, id: string): Promise<Standing>
export declare function resume(desk: Desk, id: string): Promise<Standing>
export declare function tell(desk: Desk, id: string, text: string): Promise<Standing>
export declare function stop(desk: Desk, id: string): Promise<Standing>
export declare function judgeAgain(desk: Desk, id: string): Promise<Standing>
export declare function close(desk: Desk, id: string): Promise<Standing>
export type { TaskRow }
