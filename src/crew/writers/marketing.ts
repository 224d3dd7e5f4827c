import type { Handler } from '../jobs.ts'
export declare const announceFeature: Handler<'feature.shipped'>
