import { z } from 'zod'
import type { Route } from '../route.ts'

const limit = z.number().min(0).max(1e12).nullable()

/** For a month in UTC. Null is no limit. */
export const Limits = z.object({ costUsd: limit, tokens: limit, runHours: limit, workspaceHours: limit })
export type Limits = z.infer<typeof Limits>

export const USAGE_ROUTES = {} satisfies Record<string, Route>
