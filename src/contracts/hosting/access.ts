import type { Route } from '../route.ts'

export const ACCESS_ROUTES = {} satisfies Record<string, Route>
