import type { Handler } from '../jobs.ts'
export declare const workOnMission: Handler<'mission.work'>
