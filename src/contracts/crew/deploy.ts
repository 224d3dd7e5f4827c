import type { Route } from '../route.ts'

export const DEPLOY_ROUTES = {} satisfies Record<string, Route>
