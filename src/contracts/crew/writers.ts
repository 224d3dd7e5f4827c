import type { Route } from '../route.ts'

export const WRITERS_ROUTES = {} satisfies Record<string, Route>
