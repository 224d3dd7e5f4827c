import type { DecisionHandler } from '../reviews.ts'
export declare const decideDraft: DecisionHandler
export declare const decidePrd: DecisionHandler
