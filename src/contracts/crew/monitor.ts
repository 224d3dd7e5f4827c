import type { Route } from '../route.ts'

export const MONITOR_ROUTES = {} satisfies Record<string, Route>
