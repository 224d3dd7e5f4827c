import type { ReactNode } from 'react'
import type { InboxItem } from '../../../../src/contracts/api-desk.ts'
import { exact, Patch } from '../task/code.tsx'

const RUNNING = 'The AI wants to run: '
const [FEW_LINES, FEW_CHARS] = [4, 200]

export const commandOf = ({ reason }: InboxItem): string | undefined =>
  reason.startsWith(RUNNING) ? reason.slice(RUNNING.length) : undefined

/** What the agent wants, to the letter. */
export function Wish({ item }: { item: InboxItem }): ReactNode {
  const command = commandOf(item)
  const text = exact(command ?? item.reason)
  const diffAt = item.subject.startsWith('edit: ') ? text.search(/^@@/m) : -1
  if (diffAt > 0)
    return (
      <div className="space-y-1">
        <p>{text.split('\n', 1)}</p>
        <Patch>{text}</Patch>
      </div>
    )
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

const code = (text: string): ReactNode => (
  <code key={text} className="rounded-sm bg-ink/7 px-1 text-[0.9em] wrap-anywhere">
    {exact(text)}
  </code>
)

/** What a remembered approval holds for. */
export function Scope({ subject }: { subject: string }): ReactNode {
  const [, kind, what = subject] = /^(\w+): (.*)$/s.exec(subject) ?? []
  if (kind === 'line') return 'this exact command'
  if (kind === 'edit') return <>any change to {code(what)}</>
  if (kind !== 'command') return code(subject)
  return (
    <>any command that starts with {what.split(', ').flatMap((start, index) => [index > 0 && ' or ', code(start)])}</>
  )
}
