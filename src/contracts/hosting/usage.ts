import type { Route } from '../route.ts'

export const USAGE_ROUTES = {} satisfies Record<string, Route>
