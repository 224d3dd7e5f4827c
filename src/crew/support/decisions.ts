import type { DecisionHandler } from '../reviews.ts'
export declare const decideReply: DecisionHandler
export declare const decideFaq: DecisionHandler
export declare const decideBug: DecisionHandler
