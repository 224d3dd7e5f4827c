import type { ReactNode } from 'react'
import type { InboxItem } from '../../../../src/contracts/api-desk.ts'
import { exact } from '../task/code.tsx'

const RUNNING = 'The AI wants to run: '
const [FEW_LINES, FEW_CHARS] = [4, 200]

export const commandOf = ({ reason }: InboxItem): string | undefined =>
  reason.startsWith(RUNNING) ? reason.slice(RUNNING.length) : undefined

/** What the agent wants, to the letter. */
export function Wish({ item }: { item: InboxItem }): ReactNode {
  const command = commandOf(item)
  const text = exact(command ?? item.reason)
  const lines = text.split('\n').length
  const isLong = lines > FEW_LINES || text.length > FEW_CHARS
  return (
    <div className="space-y-1">
      <pre
        dir="ltr"
        tabIndex={isLong ? 0 : undefined}
        className={`overflow-y-auto rounded-lg border border-line bg-sunken px-3 py-2 text-sm whitespace-pre-wrap wrap-anywhere ${isLong ? 'max-h-44' : ''} ${command || lines > 1 ? '' : 'font-sans'}`}
      >
        {text}
      </pre>
      {isLong && (
        <p className="text-xs font-semibold text-warn">
          {lines > 1 ? `${lines} lines` : `${text.length} characters`}: read to the end.
        </p>
      )}
    </div>
  )
}

/** What an approval holds for. */
export function Scope({ subject }: { subject: string }): ReactNode {
  const [, kind, what = subject] = /^(\w+): (.*)$/s.exec(subject) ?? []
  if (kind === 'line') return 'this exact command'
  const code = (
    <code className="rounded-sm bg-ink/7 px-1 text-[0.9em] wrap-anywhere">
      {exact(kind === 'command' ? what : subject)}
    </code>
  )
  return kind === 'command' ? <>any command that starts with {code}</> : code
}
