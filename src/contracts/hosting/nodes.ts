import type { Route } from '../route.ts'

export const NODES_ROUTES = {} satisfies Record<string, Route>
