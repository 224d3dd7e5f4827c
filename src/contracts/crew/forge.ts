import type { Route } from '../route.ts'

export const FORGE_ROUTES = {} satisfies Record<string, Route>
