import { useMutation } from '@tanstack/react-query'
import { Copy, Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { forPhone } from '../../../src/contracts/hosting/pairing.ts'
import { call } from '../api/client.ts'
import { Button } from '../ui/button.tsx'
import { useSignal } from '../ui/signal.ts'
import { Notice, Problem } from '../ui/states.tsx'
import { installOffer, IS_IOS } from './device.ts'

/** Safari lets only a tap copy, but takes a promise of what to copy. */
function copyLink(): Promise<void> {
  const link = call('POST /api/me/pairings', {}).then(({ url }) => new Blob([forPhone(url)], { type: 'text/plain' }))
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': link })])
}

/** An installed app does not get Safari's storage, so the sign-in is carried over by the clipboard. */
function OnIos(): ReactNode {
  const copying = useMutation({ mutationFn: (started: Promise<void>) => started })
  return (
    <>
      <ol className="list-decimal space-y-1 pl-5">
        <li>Copy a sign-in link, since the app starts signed out.</li>
        <li>
          Tap <strong>Share</strong>, then <strong>Add to Home Screen</strong>.
        </li>
        <li>
          Open VibeBox from there, and tap <strong>Paste a sign-in link</strong>.
        </li>
      </ol>
      <Problem error={copying.error} />
      {copying.isSuccess && <Notice tone="good">Copied. It works once, for a few minutes.</Notice>}
      <Button
        tone="primary"
        icon={Copy}
        className="w-full"
        isBusy={copying.isPending}
        onClick={() => copying.mutate(copyLink())}
      >
        Copy a sign-in link
      </Button>
    </>
  )
}

export function Install(): ReactNode {
  const offer = useSignal(installOffer)
  if (!isSecureContext) return <Notice tone="hint">Installing needs an address that starts with https.</Notice>
  return (
    <div className="panel space-y-3 p-4">
      {IS_IOS ? (
        <OnIos />
      ) : offer ? (
        <Button icon={Download} className="w-full" onClick={() => (offer.prompt(), installOffer.set(undefined))}>
          Install VibeBox
        </Button>
      ) : (
        <p>
          In the browser’s menu, choose <strong>Install app</strong> or <strong>Add to Home screen</strong>.
        </p>
      )}
    </div>
  )
}
