import type { Route } from '../route.ts'

export const CODER_ROUTES = {} satisfies Record<string, Route>
