import type { Route } from '../route.ts'

export const MISSIONS_ROUTES = {} satisfies Record<string, Route>
