import type { Route } from '../route.ts'

export const SUPPORT_ROUTES = {} satisfies Record<string, Route>
