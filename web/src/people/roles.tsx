import { Eye } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useCallback } from 'react'
import { useLocation } from 'wouter'
import { useMe } from '../account/me.ts'
import { useRead } from '../api/hooks.ts'
import { Abilities, type Can, useCan } from '../ui/needs.tsx'

const LimitBanner = lazy(() => import('../usage/limit-banner.tsx'))

const RANKS = { viewer: 1, member: 2, owner: 3, operator: 4 }
const ON_SCREEN = /^\/(desk\/projects|desk\/tasks|builds|apps|crew|phone)\/([^/]+)/

function useProjectOnScreen(enabled: boolean): string | null | undefined {
  const [, place, id = ''] = ON_SCREEN.exec(useLocation()[0]) ?? []
  const task = useRead('GET /api/tasks/:id', { params: { id } }, { enabled: enabled && place === 'desk/tasks' })
  const build = useRead('GET /api/builds/:id', { params: { id } }, { enabled: enabled && place === 'builds' })
  return place === 'desk/tasks' ? task.data?.projectId : place === 'builds' ? build.data?.projectId : id
}

/** Tells every control below it what the user may do. The operator may do everything, and nothing is read for them. */
export function Roles({ children }: { children: ReactNode }): ReactNode {
  const isLimited = useMe()?.isOperator === false
  const roles = useRead('GET /api/memberships', {}, { enabled: isLimited }).data
  const onScreen = useProjectOnScreen(isLimited)
  const can = useCallback<Can>(
    (need, projectId = onScreen) => {
      if (!need || !isLimited) return true
      // What is of no project, such as a new build, is the user's own.
      return RANKS[(projectId && (roles ? roles[projectId] : 'viewer')) || 'owner'] >= RANKS[need]
    },
    [isLimited, roles, onScreen],
  )
  return <Abilities value={can}>{children}</Abilities>
}

/** What keeps an invited user from working here: their role, or else a limit. */
export function HindranceBanner(): ReactNode {
  const isKnown = useRead('GET /api/memberships', {}, { enabled: false }).data !== undefined
  const can = useCan()
  if (!isKnown || can('operator')) return null
  if (can('member'))
    return (
      <Suspense>
        <LimitBanner />
      </Suspense>
    )
  return (
    <p
      role="status"
      className="flex items-center justify-center gap-2.5 border-b border-line bg-sunken px-4 py-1.5 text-sm"
    >
      <Eye size={16} className="shrink-0 text-muted" />
      <span>
        <strong>You are viewing this project.</strong> An owner can let you work in it.
      </span>
    </p>
  )
}
