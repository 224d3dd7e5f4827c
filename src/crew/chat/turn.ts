import type { Handler } from '../jobs.ts'
export declare const takeTurn: Handler<'chat.turn'>
