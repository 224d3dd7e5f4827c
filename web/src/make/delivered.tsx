import { Check, FileCheck, PencilLine } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Build } from '../../../src/contracts/api-make.ts'
import { useRead } from '../api/hooks.ts'
import { OpenButton, opensHere } from '../shelf/open-button.tsx'
import { Picture } from '../shelf/picture.tsx'
import { LinkButton } from '../ui/button.tsx'
import { Loaded, Notice } from '../ui/states.tsx'
import { Ticks } from '../ui/ticks.tsx'

function Points({ title, items }: { title: string; items: string[] }): ReactNode {
  if (items.length === 0) return null
  return (
    <section className="space-y-3 border-t border-dashed border-edge/60 pt-4">
      <h2 className="text-xl">{title}</h2>
      <Ticks items={items} className="gap-8 md:columns-2" />
    </section>
  )
}

function Stamp({ build: { gates, unreviewed } }: { build: Build }): ReactNode {
  const [first, ...others] = unreviewed
  return (
    <div className="space-y-2.5">
      <p className="stamp">
        <Check size={16} strokeWidth={3.5} />
        {gates.filter(({ status }) => status === 'passed').length} checks passed
      </p>
      {first && (
        <p className="text-sm text-muted">
          <strong>Not checked, for want of an AI model:</strong> “{first}”
          {others.length > 0 && ` and ${others.length} more`}. Read the list below, and judge for yourself.
        </p>
      )}
    </div>
  )
}

export function Delivered({ id, build }: { id: string; build: Build }): ReactNode {
  const { kind, isNearest, features, choices } = build
  return (
    <Loaded query={useRead('GET /api/apps/:id', { params: { id } })}>
      {(app) => (
        <div className="space-y-5">
          <div className="grid items-center gap-6 sm:grid-cols-2">
            <div className="space-y-4">
              <Stamp build={build} />
              <p className="text-lg">{app.description}</p>
              {isNearest && (
                <Notice tone="hint">This is the nearest ready-made app. Its report says what is left out.</Notice>
              )}
              <p className="text-muted">
                {!opensHere(app)
                  ? 'It is on your shelf. Download it to use it on your computer.'
                  : kind === 'make'
                    ? 'It is on your shelf, and in this computer’s applications menu.'
                    : 'Open shows the new version, with all that you put in it.'}
              </p>
              <div className="grid grid-cols-2 gap-3 *:first:col-span-2 lg:flex">
                <OpenButton app={app} />
                <LinkButton href={`/apps/${id}`} icon={PencilLine} aria-label={`Change ${app.name}`}>
                  Change
                </LinkButton>
                <LinkButton href={`/apps/${id}/report`} icon={FileCheck}>
                  Report
                </LinkButton>
              </div>
            </div>
            <Picture
              projectId={id}
              path={app.screenshot}
              version={app.deliveredAt}
              alt={`The window of ${app.name}`}
              className="aspect-3/2 w-full rounded-xl border border-line object-cover object-top"
            />
          </div>
          {kind === 'change' ? (
            <Points title="What changed" items={[...choices, ...features]} />
          ) : (
            <>
              <Points title="What you got" items={features} />
              <Points title="What was chosen for you" items={choices} />
            </>
          )}
        </div>
      )}
    </Loaded>
  )
}
