import { SendHorizontal } from 'lucide-react'
import { type KeyboardEvent, type ReactNode } from 'react'
import { draftOf, write } from '../../make/draft.ts'
import { Button } from '../../ui/button.tsx'
import { useSignal } from '../../ui/signal.ts'
import { Problem } from '../../ui/states.tsx'

/** Text that outlives a visit to another screen, and a reload. */
export function useDraft(name: string, storage?: Storage): [string, (text: string) => void] {
  return [useSignal(draftOf(name, storage)).text, (text) => write(name, text)]
}

export function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form!.requestSubmit()
}

interface MessageBoxProps {
  draft: string
  label: string
  placeholder: string
  action: string
  isOptional?: boolean
  rows?: number
  act: { isPending: boolean; error: Error | null }
  /** The text is cleared once this has succeeded. */
  send(text: string): Promise<unknown>
}

/** Words for the agent. */
export function MessageBox(props: MessageBoxProps): ReactNode {
  const { draft, label, placeholder, action, isOptional, rows = 1, act, send } = props
  const [text, setText] = useDraft(draft)
  function submit(): void {
    if (act.isPending || !(isOptional || text.trim())) return
    send(text).then(
      () => draftOf(draft).get().text === text && setText(''),
      () => {},
    )
  }
  return (
    <form className="space-y-2" onSubmit={(event) => (event.preventDefault(), submit())}>
      <Problem error={act.error} />
      <div className="flex flex-wrap items-end justify-end gap-2">
        <textarea
          {...{ 'aria-label': label, placeholder, required: !isOptional, rows, value: text }}
          className={`field max-h-48 w-auto min-w-0 grow basis-48 resize-none ${rows === 1 ? 'field-sizing-content' : ''}`}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnControlEnter}
        />
        <Button type="submit" icon={SendHorizontal} isBusy={act.isPending} title="Ctrl+Enter">
          {action}
        </Button>
      </div>
    </form>
  )
}
