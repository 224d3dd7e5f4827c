import { type ReactNode, useRef, useState } from 'react'
import type { Author, Moment } from '../../../../src/contracts/crew/core.ts'
import { ASK_FOR_MODEL, ForOperator } from '../../account/me.ts'
import { useRead } from '../../api/hooks.ts'
import { Markdown } from '../../desk/markdown.tsx'
import { write } from '../../make/draft.ts'
import { Loaded, Notice, Waiting } from '../../ui/states.tsx'
import { Said, Speaker } from '../moment.tsx'
import { Earlier, usePages } from '../paging.tsx'
import { Onward, When } from '../parts.tsx'
import { Avatar } from '../people.tsx'
import { Ask } from './ask.tsx'
import { chatDraft, Composer } from './composer.tsx'

const DRAFT_MS = 300
const OPENERS = ['How are we doing?', 'What changed this week?', 'Add a pricing page with three tiers']

function Turn({ author, tone, at, children }: Partial<Moment> & { author: Author; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-2.5">
      <Avatar author={author} />
      <div className="min-w-0 grow space-y-0.5">
        <Speaker {...{ author, tone }}>{at && <When at={at} />}</Speaker>
        {children}
      </div>
    </div>
  )
}

function Message({ moment }: { moment: Moment }): ReactNode {
  if (moment.author !== 'user')
    return (
      <Turn {...moment}>
        <Said moment={moment} />
      </Turn>
    )
  return (
    <div className="ml-auto w-fit max-w-[85%] rounded-2xl rounded-br-sm bg-ink/8 px-3.5 py-2">
      <span className="sr-only">You: </span>
      <Said moment={moment} />
    </div>
  )
}

function Openers({ projectId }: { projectId: string }): ReactNode {
  return (
    <Turn author="orchestrator">
      <p>Ask how your product is doing, or say what you want. The specialists report back here.</p>
      <div className="flex flex-wrap gap-2 pt-2">
        {OPENERS.map((text) => (
          <button
            key={text}
            type="button"
            className="min-h-10 rounded-full border border-edge px-3.5 text-sm font-medium hover:bg-sunken"
            onClick={() => (write(chatDraft(projectId), text), document.getElementById('composer')!.focus())}
          >
            {text}
          </button>
        ))}
      </div>
    </Turn>
  )
}

/** The reply that is on its way. */
function Draft({ id }: { id: string }): ReactNode {
  const { data } = useRead(
    'GET /api/projects/:id/chat/state',
    { params: { id } },
    { refetchInterval: ({ state }) => !!state.data?.isThinking && !state.data.held && DRAFT_MS },
  )
  if (data?.held) return <Notice tone="hint">{data.held}</Notice>
  if (!data?.isThinking) return null
  return (
    <Turn author="orchestrator">{data.draft ? <Markdown>{data.draft}</Markdown> : <Waiting>Thinking…</Waiting>}</Turn>
  )
}

export function Chat({ projectId, className }: { projectId: string; className: string }): ReactNode {
  const pages = usePages('GET /api/projects/:id/chat', projectId)
  const hasModel = useRead('GET /api/setup', {}).data?.model !== null
  const box = useRef<HTMLDivElement>(null)
  const [isFolded, setIsFolded] = useState(false)
  return (
    <section aria-label="Chat" className={`panel flex min-h-0 min-w-0 flex-col overflow-hidden ${className}`}>
      <h2 className="sr-only">Chat</h2>
      {/* A reversed column starts at its end, and stays there as it grows unless the user has scrolled away. */}
      <div ref={box} data-view className="relative flex min-h-0 grow flex-col-reverse overflow-y-auto">
        <div tabIndex={0} className="space-y-4 p-3.5 -outline-offset-3">
          <Earlier pages={pages} />
          <Loaded query={pages}>
            {(moments) => (
              <div role="log" aria-label="Messages" className="space-y-4">
                {moments.length === 0 && <Openers projectId={projectId} />}
                {moments.toReversed().map((moment) => (
                  <Message key={moment.id} moment={moment} />
                ))}
              </div>
            )}
          </Loaded>
          <Draft id={projectId} />
          {!hasModel && (
            <Notice tone="hint">
              With no model, monitors and deploys work, but no agent does.{' '}
              <ForOperator otherwise={ASK_FOR_MODEL}>
                <Onward to="/settings">Connect a model</Onward>
              </ForOperator>
            </Notice>
          )}
          <Ask {...{ projectId, isFolded, setIsFolded }} />
        </div>
      </div>
      <Composer projectId={projectId} onSent={() => (setIsFolded(true), box.current?.scrollTo(0, 0))} />
    </section>
  )
}
