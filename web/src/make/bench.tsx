import { CircleHelp, CirclePause, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Link } from 'wouter'
import type { BuildSummary } from '../../../src/contracts/api-make.ts'
import { useAct, useRead } from '../api/hooks.ts'
import { Button, Spinner } from '../ui/button.tsx'
import { shorten } from '../ui/format.ts'
import { useCan } from '../ui/needs.tsx'
import { Section } from '../ui/page.tsx'
import { Problem } from '../ui/states.tsx'
import { isActive, standing } from './status.ts'

const SHOWN = 3

function Row({ build, onClear }: { build: BuildSummary; onClear(): void }): ReactNode {
  const { id, name, request, status } = build
  const can = useCan()
  const Icon = status === 'needs-input' ? CircleHelp : CirclePause
  return (
    <li className="card flex items-center gap-1 pr-2">
      <Link href={`/builds/${id}`} className="flex min-w-0 grow items-center gap-3.5 rounded-2xl p-3">
        <span className="grid size-11 shrink-0 place-items-center rounded-xl bg-tool-soft">
          {isActive(build) ? <Spinner /> : <Icon size={20} />}
        </span>
        <span className="min-w-0">
          <span className="block leading-snug font-semibold">
            {shorten(name ? `${name}: ${request}` : request, 48)}
          </span>
          <span className="block text-sm text-muted">{standing(build)}</span>
        </span>
      </Link>
      {!isActive(build) && can('member', build.projectId) && (
        <Button tone="quiet" icon={X} aria-label={`Clear away: ${request}`} onClick={onClear} />
      )}
    </li>
  )
}

/** The builds that are under way, or that wait for the user: all of them, or one app's. */
export function Bench({ projectId }: { projectId?: string }): ReactNode {
  const { data = [] } = useRead('GET /api/builds', {})
  const clear = useAct('DELETE /api/builds/:id')
  const [isWhole, setIsWhole] = useState(false)
  const builds = data
    .filter((build) => build.status !== 'delivered' && (!projectId || build.projectId === projectId))
    .toSorted((a, b) => Number(isActive(b)) - Number(isActive(a)))
  const more = builds.length > SHOWN && (
    <button type="button" className="link" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
      {isWhole ? 'Show fewer' : `Show all ${builds.length}`}
    </button>
  )
  if (builds.length === 0) return null
  return (
    <Section title="On the bench" aside={more}>
      <ul className="grid grid-cols-[repeat(auto-fit,minmax(min(100%,22rem),1fr))] gap-3">
        {(isWhole ? builds : builds.slice(0, SHOWN)).map((build) => (
          <Row key={build.id} build={build} onClear={() => clear.mutate({ params: { id: build.id } })} />
        ))}
      </ul>
      <Problem error={clear.error} />
    </Section>
  )
}
