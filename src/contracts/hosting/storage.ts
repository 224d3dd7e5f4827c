import type { Route } from '../route.ts'

export const STORAGE_ROUTES = {} satisfies Record<string, Route>
