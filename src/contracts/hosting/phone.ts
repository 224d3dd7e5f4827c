import type { Route } from '../route.ts'

export const PHONE_ROUTES = {} satisfies Record<string, Route>
