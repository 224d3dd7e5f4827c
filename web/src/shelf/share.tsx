import { Download, Package } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { AppDetail, ShareOrder } from '../../../src/contracts/api-make.ts'
import { useAct } from '../api/hooks.ts'
import { Actions, Button } from '../ui/button.tsx'
import { Choices } from '../ui/choices.tsx'
import { megabytes } from '../ui/format.ts'
import { Section } from '../ui/page.tsx'
import { Problem, Waiting } from '../ui/states.tsx'
import { opensHere } from './open-button.tsx'

const CONTENTS = [
  { value: false, label: 'Only the app', hint: 'It starts empty. Nothing of yours goes with it.' },
  { value: true, label: 'The app and my data', hint: 'Whoever gets the file can read all that you put in.' },
]
const FORMATS = [
  { value: 'run' as const, label: 'One file that runs', hint: 'It needs no installing.' },
  { value: 'deb' as const, label: 'An installer (.deb)', hint: 'For Debian, Ubuntu, Mint and Raspberry Pi OS.' },
]

export function Share({ app }: { app: AppDetail }): ReactNode {
  const { id, name, canOpen } = app
  const [order, setOrder] = useState<ShareOrder>({ format: 'run', withData: false })
  const share = useAct('POST /api/apps/:id/share')
  const download = useAct('POST /api/apps/:id/downloads', ({ url }) => location.assign(url))
  const choose = (part: Partial<ShareOrder>): void => (share.reset(), setOrder({ ...order, ...part }))
  return (
    <Section
      title={opensHere(app) ? `Give ${name} to someone` : `Download ${name}`}
      hint={opensHere(app) ? 'They do not need VibeBox.' : 'It runs on a Linux computer, and does not need VibeBox.'}
    >
      <div className="card space-y-5 p-5">
        {canOpen && (
          <Choices
            legend="What goes in?"
            options={CONTENTS}
            value={order.withData}
            onChange={(withData) => choose({ withData })}
          />
        )}
        <Choices
          legend="What kind of file?"
          options={FORMATS}
          value={order.format}
          onChange={(format) => choose({ format })}
        />
        <Problem error={share.error ?? download.error} />
        {share.data ? (
          <div role="status" className="space-y-3 rounded-xl bg-good-soft p-4">
            <h3>
              {share.data.name} is packed ({megabytes(share.data.bytes)})
            </h3>
            <Button
              tone="primary"
              icon={Download}
              onClick={() => download.mutate({ params: { id }, body: { path: share.data.path } })}
            >
              Save the file
            </Button>
            {share.data.note.split('\n').map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
        ) : (
          <Actions>
            <Button
              tone="primary"
              needs="member"
              icon={Package}
              isBusy={share.isPending}
              onClick={() => share.mutate({ params: { id }, body: order })}
            >
              Pack it up
            </Button>
            {share.isPending && <Waiting>Packing it, and trying the file. This can take a minute.</Waiting>}
          </Actions>
        )}
      </div>
    </Section>
  )
}
