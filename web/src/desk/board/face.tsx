import { ChevronDown, ChevronsUp, ChevronUp, FileText, GitPullRequestArrow, Lock, Zap } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskCard } from '../../../../src/contracts/tasks.ts'
import { Label } from '../label.tsx'
import { MODE_WORDS, PRIORITY_WORDS, StatusBadge } from '../status.tsx'

const SHOWN_LABELS = 3
const PRIORITIES = {
  low: { Icon: ChevronDown, colour: '' },
  high: { Icon: ChevronUp, colour: 'text-warn' },
  urgent: { Icon: ChevronsUp, colour: 'text-bad' },
}

export const FACE = 'block space-y-1.5 rounded-xl border bg-card px-3 py-2.5'

/** What a card says, in its column or in the hand. */
export function Face({ card }: { card: TaskCard }): ReactNode {
  const { number, title, priority, labels, mode, status, note, blockedBy, stage, pullRequest } = card
  const isOpen = stage !== 'done'
  const rank = isOpen && priority !== 'normal' && PRIORITIES[priority]
  const Mode = mode === 'spec' ? FileText : Zap
  return (
    <>
      <div className="flex items-center gap-2.5 pr-6 text-xs text-muted *:flex *:items-center *:gap-0.5">
        <span className="font-semibold tabular-nums">#{number}</span>
        <span>
          <Mode size={11} />
          {MODE_WORDS[mode]}
        </span>
        {rank && (
          <span className={`font-semibold ${rank.colour}`}>
            <rank.Icon size={13} strokeWidth={2.5} />
            {PRIORITY_WORDS[priority]}
          </span>
        )}
      </div>
      <p dir="auto" className={`line-clamp-3 leading-snug font-medium ${isOpen ? '' : 'text-muted'}`}>
        {title}
      </p>
      <div className="flex flex-wrap gap-1 pt-0.5 empty:hidden">
        {status !== 'todo' && <StatusBadge status={status} />}
        {isOpen && blockedBy.length > 0 && (
          <span className="chip bg-ink/7 text-muted">
            <Lock size={11} className="shrink-0" />
            <span className="truncate">Blocked by #{blockedBy.join(', #')}</span>
          </span>
        )}
        {isOpen && pullRequest && (
          <span className="chip bg-ink/7 text-muted">
            <GitPullRequestArrow size={11} />
            Pull request
          </span>
        )}
        {labels.slice(0, SHOWN_LABELS).map((name) => (
          <Label key={name} name={name} />
        ))}
        {labels.length > SHOWN_LABELS && <span className="chip text-muted">+{labels.length - SHOWN_LABELS}</span>}
      </div>
      {note && (
        <div className="mt-2 border-t border-dashed border-line pt-1.5">
          <p dir="auto" title={note} className="line-clamp-3 text-xs leading-normal text-muted">
            {note.replace(/:$/, '.')}
          </p>
        </div>
      )}
    </>
  )
}
