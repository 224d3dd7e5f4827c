import { ArrowUp } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useRef } from 'react'
import { useAct } from '../../api/hooks.ts'
import { useDraft } from '../../desk/task/message-box.tsx'
import { draftOf } from '../../make/draft.ts'
import { Button } from '../../ui/button.tsx'
import { Problem } from '../../ui/states.tsx'

const isTouch = (): boolean => matchMedia('(pointer: coarse)').matches

export const chatDraft = (projectId: string): string => `chat.${projectId}`

/** Enter sends, except on a touch screen, which has no Shift+Enter. */
function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || isTouch()) return
  event.preventDefault()
  event.currentTarget.form!.requestSubmit()
}

export function Composer({ projectId, onSent }: { projectId: string; onSent(): void }): ReactNode {
  const [text, setText] = useDraft(chatDraft(projectId))
  // The same words under the same key are taken once, so it is safe to send again after a lost answer.
  const attempt = useRef<{ text: string; key: string }>(null)
  const send = useAct('POST /api/projects/:id/chat', () => {
    const [typed, sent] = [draftOf(chatDraft(projectId)).get().text, attempt.current!.text]
    if (typed.startsWith(sent)) setText(typed.slice(sent.length))
    attempt.current = null
    onSent()
  })

  function submit(): void {
    if (send.isPending || !text.trim()) return
    if (attempt.current?.text !== text) attempt.current = { text, key: crypto.randomUUID() }
    send.mutate({ params: { id: projectId }, body: { ...attempt.current, channel: isTouch() ? 'phone' : 'web' } })
  }

  return (
    <form className="space-y-2 border-t border-line p-2.5" onSubmit={(event) => (event.preventDefault(), submit())}>
      <Problem error={send.error} />
      <div className="flex items-end gap-2">
        <textarea
          {...{ id: 'composer', 'aria-label': 'Message to the orchestrator', dir: 'auto', rows: 1, onKeyDown }}
          placeholder="Ask, or hand out work"
          // Below 16 pixels a phone zooms in on the box.
          className="field field-sizing-content max-h-40 min-w-0 resize-none max-sm:min-h-13 max-sm:py-2.5 max-sm:text-[1rem]"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button
          {...{ type: 'submit', icon: ArrowUp, 'aria-label': 'Send', isBusy: send.isPending }}
          tone={text.trim() ? 'primary' : 'plain'}
          className="max-sm:size-13"
        />
      </div>
    </form>
  )
}
