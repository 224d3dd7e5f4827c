import { Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../../ui/button.tsx'

interface RowsProps {
  rows: { name: string; content: ReactNode; onRemove(): void }[]
  isBusy: boolean
}

export function Rows({ rows, isBusy }: RowsProps): ReactNode {
  return (
    <ul className="panel divide-y divide-line empty:hidden">
      {rows.map(({ name, content, onRemove }, index) => (
        <li key={index} className="flex items-center gap-2 py-0.5 pr-0.5 pl-4">
          <div dir="auto" className="min-w-0 grow py-1.5 whitespace-pre-wrap">
            {content}
          </div>
          <Button tone="quiet" icon={X} aria-label={`Remove ${name}`} onClick={() => isBusy || onRemove()} />
        </li>
      ))}
    </ul>
  )
}

interface AdderProps {
  label: string
  placeholder: string
  isCode?: boolean
  isBusy: boolean
  onAdd(text: string, done: { onSuccess(): void }): void
  children?: ReactNode
}

/** One line that is added to a list. It stays in the box if it is refused. */
export function Adder({ label, placeholder, isCode, isBusy, onAdd, children }: AdderProps): ReactNode {
  const [text, setText] = useState('')
  const onSuccess = (): void => setText((latest) => (latest === text ? '' : latest))
  return (
    <form
      className="flex gap-2"
      onSubmit={(event) => (event.preventDefault(), text.trim() && onAdd(text.trim(), { onSuccess }))}
    >
      {children}
      <input
        aria-label={label}
        placeholder={placeholder}
        required
        spellCheck={!isCode}
        autoCapitalize={isCode ? 'off' : undefined}
        className={`field min-w-0 placeholder:font-sans ${isCode ? 'code' : ''}`}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" icon={Plus} isBusy={isBusy}>
        <span className="max-sm:sr-only">Add</span>
      </Button>
    </form>
  )
}
