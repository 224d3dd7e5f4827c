import { useMutation } from '@tanstack/react-query'
import { ClipboardPaste } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { Problem } from '../ui/states.tsx'
import { IS_INSTALLED } from './device.ts'

async function follow(pasted: Promise<string>): Promise<void> {
  const link = URL.parse((await pasted.catch(() => '')).trim())
  if (link?.origin !== location.origin || !link.hash.startsWith('#code='))
    throw new Error('No sign-in link was pasted. Copy one in the browser, under “This phone”.')
  location.hash = link.hash
}

/** For the signed-out screen. On iOS a link never opens the installed app, so it has to be pasted. */
export function PasteLink(): ReactNode {
  const pasting = useMutation({ mutationFn: follow })
  if (!IS_INSTALLED) return null
  return (
    <div className="space-y-3">
      <Button icon={ClipboardPaste} className="w-full" onClick={() => pasting.mutate(navigator.clipboard.readText())}>
        Paste a sign-in link
      </Button>
      <Problem error={pasting.error} />
    </div>
  )
}
