import { type ReactNode, useState } from 'react'
import { Ask } from './ask.tsx'
import { Composer } from './composer.tsx'
import { Conversation } from './conversation.tsx'

export function Chat({ projectId, className }: { projectId: string; className: string }): ReactNode {
  const [isFolded, setIsFolded] = useState(false)
  return (
    <section aria-label="Chat" className={`panel flex min-h-0 min-w-0 flex-col overflow-hidden ${className}`}>
      <h2 className="sr-only">Chat</h2>
      <Conversation projectId={projectId}>
        <Ask {...{ projectId, isFolded, setIsFolded }} />
      </Conversation>
      <Composer projectId={projectId} onSent={() => setIsFolded(true)} />
    </section>
  )
}
