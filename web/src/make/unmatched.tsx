import { Hammer, Plug } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { ASK_FOR_MODEL, useMe } from '../account/me.ts'
import { useRead } from '../api/hooks.ts'
import { ModelForm } from '../setup/model-form.tsx'
import { Button } from '../ui/button.tsx'
import { Modal } from '../ui/modal.tsx'
import type { Replying } from './asking.tsx'
import { Drawing } from './drawings.tsx'
import { startOf, useBlueprints } from './gallery.tsx'

const OPTION = 'flex flex-col overflow-hidden rounded-xl border border-line [&>svg]:h-36 short:[&>svg]:hidden'
const INSIDE = 'flex grow flex-col items-start gap-2 p-4'

const quoted = (phrases: string[]): string => phrases.map((phrase) => `“${phrase}”`).join(', ')

/** What can be had with no model, when nothing is near the request. */
function Without({ build: { kind, unmatched }, reword }: Pick<Replying, 'build' | 'reword'>): ReactNode {
  const blueprints = useBlueprints().data ?? []
  return (
    <div className={OPTION}>
      <div className={INSIDE}>
        <h2 className="text-lg">What you can have without one</h2>
        {kind === 'change' ? (
          <>
            <p className="text-muted">Simple changes, such as to the app’s name, its colour or its fields.</p>
            <p>
              <strong>This part is too much:</strong> {quoted(unmatched!.lacking)}. Your app is as it was.
            </p>
          </>
        ) : (
          <>
            <p className="text-muted">No ready-made app comes near this. These can be made now:</p>
            <div className="flex flex-wrap gap-2 pt-1">
              {blueprints.map((blueprint) => (
                <Button key={blueprint.name} className="px-3! text-sm" onClick={() => reword(startOf(blueprint))}>
                  {blueprint.title}
                </Button>
              ))}
            </div>
          </>
        )}
      </div>
    </div>
  )
}

/** With no model, and no ready-made app that does it all, the choice is the user's. */
export function Unmatched({ build, isBusy, reply, reword }: Replying): ReactNode {
  const { nearest, lacking } = build.unmatched!
  const model = useRead('GET /api/setup', {}).data?.model
  const isOperator = useMe()?.isOperator
  const [isConnecting, setIsConnecting] = useState(false)
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        {nearest ? (
          <div className={OPTION}>
            <Drawing blueprint={nearest} />
            <div className={INSIDE}>
              <h2 className="text-lg">Take the nearest: {nearest.title}</h2>
              <p className="text-muted">{nearest.summary}</p>
              <p className="mb-auto pb-2">
                <strong>It leaves out:</strong> {quoted(lacking)}
              </p>
              <Button tone="primary" icon={Hammer} isBusy={isBusy} onClick={() => reply({ blueprint: nearest.name })}>
                Make this one anyway
              </Button>
            </div>
          </div>
        ) : (
          <Without build={build} reword={reword} />
        )}
        <div className={OPTION}>
          <Drawing />
          <div className={INSIDE}>
            <h2 className="text-lg">Get exactly what you asked for</h2>
            <p className="mb-auto pb-2 text-muted">
              {model
                ? `${model} is connected now, and can write it for you.`
                : !isOperator
                  ? `An AI model can write it for you. ${ASK_FOR_MODEL}`
                  : 'An AI model can write it for you. Connecting one takes a few minutes, once, and then this request goes on from here.'}
            </p>
            {(model || isOperator) && (
              <Button
                tone="primary"
                icon={model ? Hammer : Plug}
                onClick={() => (model ? reply({}) : setIsConnecting(true))}
              >
                {model ? 'Have it written' : 'Connect an AI model'}
              </Button>
            )}
          </div>
        </div>
      </div>
      <button type="button" className="link" onClick={() => reword(build.request)}>
        Or put it in other words
      </button>
      {isConnecting && (
        <Modal title="Connect an AI model" isWide onClose={() => setIsConnecting(false)}>
          <ModelForm onConnected={() => (setIsConnecting(false), reply({}))} />
        </Modal>
      )}
    </>
  )
}
