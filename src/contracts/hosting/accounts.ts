import type { Route } from '../route.ts'

export const ACCOUNTS_ROUTES = {} satisfies Record<string, Route>
