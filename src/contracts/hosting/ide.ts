import type { Route } from '../route.ts'

export const IDE_ROUTES = {} satisfies Record<string, Route>
