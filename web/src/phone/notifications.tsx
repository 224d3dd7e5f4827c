import { useMutation } from '@tanstack/react-query'
import { Bell, Send } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PushKind } from '../../../src/contracts/hosting/phone.ts'
import { useAct } from '../api/hooks.ts'
import { Button } from '../ui/button.tsx'
import { Notice, Problem } from '../ui/states.tsx'
import { IS_INSTALLED, IS_IOS } from './device.ts'
import { ROW, ROWS } from './parts.tsx'
import { choose, chosen } from './push.ts'

const KINDS: Record<PushKind, [string, string]> = {
  approvals: ['Approvals', 'Deploys, drafts, replies and questions'],
  alerts: ['Alerts', 'Outages, recoveries and failures'],
  finished: ['Finished work', 'Crew’s missions, tasks and builds'],
}
const ALL = Object.keys(KINDS) as PushKind[]

function obstacle(): string | undefined {
  if (!isSecureContext) return 'Notifications need an address that starts with https.'
  if (IS_IOS && !IS_INSTALLED) return 'An iPhone or iPad notifies only from the installed app. Install it first.'
  if (!('PushManager' in window)) return 'This browser cannot be sent notifications.'
}

export function Notifications(): ReactNode {
  const change = useMutation({ mutationFn: choose })
  const test = useAct('POST /api/push/devices/:id/test')
  const choice = chosen()
  if (obstacle()) return <Notice tone="hint">{obstacle()}</Notice>
  if (!choice)
    return (
      <div className="panel space-y-3 p-4">
        <p>Hear of approvals, alerts and finished work while the app is closed.</p>
        <Problem error={change.error} />
        <Button
          tone="primary"
          icon={Bell}
          className="w-full"
          isBusy={change.isPending}
          onClick={() => change.mutate(ALL)}
        >
          Turn on notifications
        </Button>
      </div>
    )
  const kinds = change.isPending ? change.variables : choice.kinds
  const toggle = (kind: PushKind): void =>
    void (change.isPending || change.mutate(ALL.filter((each) => kinds.includes(each) !== (each === kind))))
  return (
    <>
      <div className={ROWS}>
        {ALL.map((kind) => (
          <button
            key={kind}
            {...{ type: 'button', role: 'switch', 'aria-checked': kinds.includes(kind) }}
            className={`group ${ROW}`}
            onClick={() => toggle(kind)}
          >
            <span className="min-w-0 grow">
              <span className="block font-semibold">{KINDS[kind][0]}</span>
              <span className="text-sm text-muted">{KINDS[kind][1]}</span>
            </span>
            <span className="h-7 w-12 shrink-0 rounded-full bg-edge p-1 transition group-aria-checked:bg-good">
              <span className="block size-5 rounded-full bg-card transition group-aria-checked:translate-x-5" />
            </span>
          </button>
        ))}
      </div>
      <Problem error={change.error ?? test.error} />
      {test.isSuccess && <Notice tone="good">The push service has taken it. It should show in a moment.</Notice>}
      <Button
        icon={Send}
        className="w-full"
        isBusy={test.isPending}
        onClick={() => test.mutate({ params: { id: choice.id } })}
      >
        Send a test
      </Button>
    </>
  )
}
