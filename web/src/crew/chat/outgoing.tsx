import { CircleAlert, Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { useMe } from '../../account/me.ts'
import { isOffline } from '../../api/live.ts'
import { useSignal } from '../../ui/signal.ts'
import { useChatDraft } from './composer.tsx'
import { discard, isStuck, outbox, type Outgoing, resend } from './outbox.ts'

export const OWN_BUBBLE =
  'ml-auto w-fit max-w-[85%] rounded-2xl rounded-br-sm bg-ink/8 px-3.5 py-2 phone:rounded-[1.25rem] phone:rounded-br-md phone:bg-ink phone:text-card'

export function useUnsent(projectId: string): Outgoing[] {
  const userId = useMe()?.id
  return useSignal(outbox).filter((message) => message.projectId === projectId && message.userId === userId)
}

const Action = ({ onClick, children }: { onClick(): void; children: string }): ReactNode => (
  <button type="button" className="link min-h-8" onClick={onClick}>
    {children}
  </button>
)

function Standing({ message, canEdit }: { message: Outgoing; canEdit: boolean }): ReactNode {
  const [typed, type] = useChatDraft(message.projectId)
  const isWaiting = [useSignal(isOffline), useSignal(isStuck)].includes(true)
  const discarding = <Action onClick={() => discard(message)}>Discard</Action>
  function edit(): void {
    type([typed, message.text].filter(Boolean).join('\n'))
    discard(message)
    document.getElementById('composer')!.focus()
  }
  if (message.refusal === undefined)
    return (
      <div className="flex items-center justify-end gap-3 text-xs">
        <p role="status" className="flex items-center gap-1 py-1 text-muted">
          <Clock size={12} /> {isWaiting ? 'Waiting for a connection' : 'Sending…'}
        </p>
        {isWaiting && discarding}
      </div>
    )
  return (
    <div className="pt-1 text-right text-sm">
      <p role="alert" className="text-bad">
        <CircleAlert size={14} className="inline" /> Not sent. {message.refusal}
      </p>
      <div className="flex justify-end gap-5">
        <Action onClick={() => resend(message)}>Try again</Action>
        {canEdit && <Action onClick={edit}>Edit it</Action>}
        {discarding}
      </div>
    </div>
  )
}

/** The user's messages that the daemon does not have yet. */
export function Unsent({ projectId, canEdit }: { projectId: string; canEdit: boolean }): ReactNode {
  const messages = useUnsent(projectId)
  if (messages.length === 0) return null
  return (
    <ul aria-label="Not sent yet" className="space-y-2">
      {messages.map((message) => (
        <li key={message.key}>
          <p
            dir="auto"
            className={`${OWN_BUBBLE} border border-dashed border-edge bg-transparent! leading-relaxed whitespace-pre-wrap text-ink!`}
          >
            {message.text}
          </p>
          <Standing {...{ message, canEdit }} />
        </li>
      ))}
    </ul>
  )
}
