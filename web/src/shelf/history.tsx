import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AppDetail } from '../../../src/contracts/api-make.ts'
import { useAct } from '../api/hooks.ts'
import { Button } from '../ui/button.tsx'
import { moment } from '../ui/format.ts'
import { Section } from '../ui/page.tsx'
import { Problem } from '../ui/states.tsx'
import { toast } from '../ui/toasts.tsx'

export function History({ app: { id, name, versions } }: { app: AppDetail }): ReactNode {
  const undo = useAct('POST /api/apps/:id/undo', () => toast(`Done. Open ${name} to see this version.`))
  const current = versions.find(({ isCurrent }) => isCurrent)?.number ?? Infinity
  return (
    <Section title="Every version" hint="Going back changes the app. Everything you have put in it stays.">
      <Problem error={undo.error} />
      <ol className="card divide-y divide-line">
        {versions.toReversed().map(({ number, request, at, isCurrent }) => (
          <li key={number} className="flex flex-wrap items-center gap-x-4 gap-y-2 p-4">
            <span
              className={`grid size-10 shrink-0 place-items-center rounded-full font-display text-lg font-bold ${isCurrent ? 'bg-tool text-coal' : 'border border-edge text-muted'}`}
            >
              {number}
            </span>
            <div className="min-w-0 grow basis-48">
              <p dir="auto" className="line-clamp-3 font-medium">
                “{request}”
              </p>
              <p className="text-sm text-muted">{moment(at)}</p>
            </div>
            {isCurrent ? (
              <p className="rounded-full bg-good-soft px-3 py-1 text-sm font-semibold text-good">In use</p>
            ) : (
              <Button
                needs="member"
                icon={number < current ? Undo2 : undefined}
                isBusy={undo.isPending && undo.variables.body.version === number}
                onClick={() => undo.mutate({ params: { id }, body: { version: number } })}
              >
                {number < current ? 'Go back' : 'Return'} to version {number}
              </Button>
            )}
          </li>
        ))}
      </ol>
    </Section>
  )
}
