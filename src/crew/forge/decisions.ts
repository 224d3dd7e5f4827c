import type { DecisionHandler } from '../reviews.ts'
export declare const decidePullRequest: DecisionHandler
