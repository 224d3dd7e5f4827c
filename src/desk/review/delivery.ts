// The ways in which a task's work reaches its base branch.
export { catchUp, merge } from './merge.ts'
export { openPullRequest } from './pull-request.ts'
export { sweep } from './sweep.ts'
