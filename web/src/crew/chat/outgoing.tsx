import { CircleAlert, Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { isOffline } from '../../api/live.ts'
import { Needs } from '../../ui/needs.tsx'
import { useSignal } from '../../ui/signal.ts'
import { useChatDraft } from './composer.tsx'
import { discard, isStuck, type Outgoing, resend } from './outbox.ts'

export const OWN_BUBBLE =
  'ml-auto w-fit max-w-[85%] rounded-2xl rounded-br-sm bg-ink/8 px-3.5 py-2 phone:rounded-[1.25rem] phone:rounded-br-md phone:bg-ink phone:text-card'
const ACTION = 'link min-h-8'

function Refused({ message }: { message: Outgoing }): ReactNode {
  const [typed, type] = useChatDraft(message.projectId)
  function edit(): void {
    type([typed, message.text].filter(Boolean).join('\n'))
    discard(message)
    document.getElementById('composer')!.focus()
  }
  return (
    <div className="text-sm">
      <p role="alert" className="text-bad">
        <CircleAlert size={14} className="inline" /> Not sent. {message.refusal}
      </p>
      <div className="flex justify-end gap-5">
        <button type="button" className={ACTION} onClick={() => resend(message)}>
          Try again
        </button>
        <Needs role="member" projectId={message.projectId}>
          <button type="button" className={ACTION} onClick={edit}>
            Edit it
          </button>
        </Needs>
        <button type="button" className={ACTION} onClick={() => discard(message)}>
          Discard
        </button>
      </div>
    </div>
  )
}

/** The user's messages that the daemon does not have yet. */
export function Unsent({ messages }: { messages: Outgoing[] }): ReactNode {
  const isWaiting = [useSignal(isOffline), useSignal(isStuck)].includes(true)
  if (messages.length === 0) return null
  return (
    <ul aria-label="Not sent yet" className="space-y-2">
      {messages.map((message) => (
        <li key={message.key} className="space-y-1 text-right">
          <p
            dir="auto"
            className={`${OWN_BUBBLE} text-start leading-relaxed whitespace-pre-wrap border border-dashed border-edge bg-transparent! text-ink!`}
          >
            {message.text}
          </p>
          {message.refusal === undefined ? (
            <p role="status" className="flex items-center justify-end gap-1 text-xs text-muted">
              <Clock size={12} /> {isWaiting ? 'Waiting for a connection' : 'Sending…'}
            </p>
          ) : (
            <Refused message={message} />
          )}
        </li>
      ))}
    </ul>
  )
}
