import type { Handler } from '../jobs.ts'
export declare const lookNow: Handler<'monitor.alerted'>
