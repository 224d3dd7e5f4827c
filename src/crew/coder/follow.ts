import type { Handler } from '../jobs.ts'
export declare const followTask: Handler<'task.changed'>
export declare const followBase: Handler<'forge.merged'>
export declare const followDeploy: Handler<'deploy.ended'>
