import { ChevronRight, Hand } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import type { Review } from '../../../../src/contracts/crew/core.ts'
import { useRead } from '../../api/hooks.ts'
import { Markdown } from '../../desk/markdown.tsx'
import { Button } from '../../ui/button.tsx'
import { Loaded } from '../../ui/states.tsx'
import { Commit, Onward } from '../parts.tsx'
import { crewPath } from '../paths.ts'
import { PEOPLE } from '../people.tsx'
import { Decide } from '../reviews/decide.tsx'
import { Outcome } from '../reviews/detail.tsx'
import { useEdit } from '../reviews/edits.ts'
import { KINDS, usePending } from '../reviews/queues.ts'
import { Preview } from '../reviews/text.tsx'

function Question({ review, onDecided }: { review: Review; onDecided(): void }): ReactNode {
  const { id, projectId, title, summary, content, commit } = review
  const [edit] = useEdit(review)
  return (
    <>
      <div className="space-y-1">
        <h3 dir="auto">
          {title} {commit && <Commit>{commit}</Commit>}
        </h3>
        <div role="group" aria-label="Details" tabIndex={0} className="max-h-44 space-y-2 overflow-y-auto text-sm">
          <Markdown>{summary}</Markdown>
          {content !== null && (
            <div className="rounded-xl bg-sunken px-3 py-2">
              <Preview review={review} text={edit ?? content} />
            </div>
          )}
        </div>
      </div>
      <Decide {...{ review, onDecided }}>
        <span className="ml-auto">
          <Onward to={crewPath(projectId, 'reviews', id)}>{content === null ? 'Look closer' : 'Edit'}</Onward>
        </span>
      </Decide>
    </>
  )
}

function Gone({ review: { id, title }, children }: { review: Review; children: ReactNode }): ReactNode {
  return (
    <>
      <h3 dir="auto">{title}</h3>
      <Loaded query={useRead('GET /api/reviews/:id', { params: { id } })}>{(now) => <Outcome review={now} />}</Loaded>
      {children}
    </>
  )
}

/** One pending review at a time. One that goes without the user's word says so, before another takes its place. */
export function Ask({ projectId }: { projectId: string }): ReactNode {
  const pending = usePending(projectId).data ?? []
  const [shown, show] = useState<Review>()
  const [decided, setDecided] = useState<string[]>([])
  const region = useRef<HTMLElement>(null)
  const waiting = pending.filter(({ id }) => !decided.includes(id))
  const at = waiting.findIndex(({ id }) => id === shown?.id)
  const next = waiting[(at + 1) % waiting.length]
  if (shown ? decided.includes(shown.id) : next) show(next)
  if (!shown) return null

  /** The buttons are about to go, and the focus must not go with them. */
  const keepFocus = (): void =>
    (waiting.some(({ id }) => id !== shown.id) ? region.current : region.current?.parentElement)?.focus()

  return (
    <section
      {...{ ref: region, tabIndex: -1, 'aria-label': 'Needs your word' }}
      className="sheet mb-1 overflow-hidden outline-none"
    >
      <div className="flex min-h-10 items-center gap-2 bg-tool pr-1 pl-3.5 font-semibold text-coal">
        <Hand size={16} className="shrink-0" />
        <p aria-live="polite" className="grow truncate">
          {KINDS[shown.kind].word} from {PEOPLE[shown.author].name}
        </p>
        {at >= 0 && waiting.length > 1 && (
          <button
            type="button"
            className="flex min-h-10 shrink-0 items-center gap-0.5 rounded-lg px-2 text-sm -outline-offset-3 outline-coal"
            onClick={() => show(next)}
          >
            {at + 1} of {waiting.length} <span className="sr-only">reviews. Show the next</span>
            <ChevronRight size={16} />
          </button>
        )}
      </div>
      <div className="space-y-3 p-3.5">
        {at >= 0 ? (
          <Question key={shown.id} review={shown} onDecided={() => (keepFocus(), setDecided([...decided, shown.id]))} />
        ) : (
          <Gone review={shown}>
            <Button onClick={() => (keepFocus(), show(next))}>{next ? 'Show the next' : 'Dismiss'}</Button>
          </Gone>
        )}
      </div>
    </section>
  )
}
