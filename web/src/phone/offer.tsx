// This is part of every page, so it imports next to nothing of the phone app.
import { Smartphone, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/button.tsx'
import { IS_INSTALLED } from './device.ts'

const DECLINED = 'vibebox.no-phone-app'

/** On a narrow touch screen. In the installed app it is the way back, and so stays. */
export function PhoneOffer(): ReactNode {
  const [isDeclined, setIsDeclined] = useState(localStorage.getItem(DECLINED) !== null)
  if (isDeclined && !IS_INSTALLED) return null
  const decline = (): void => (localStorage.setItem(DECLINED, ''), setIsDeclined(true))
  return (
    <aside
      aria-label="Phone app"
      className={`shrink-0 bg-tool-soft pl-4 ${IS_INSTALLED ? 'flex' : 'hidden max-sm:pointer-coarse:flex'}`}
    >
      {/* It loads a page, because only the phone app's own can be installed. */}
      <a href="/phone" className="flex min-h-[44px] grow items-center gap-2 font-semibold">
        <Smartphone size={18} /> {IS_INSTALLED ? 'Back to the chat' : 'Open the phone app'}
      </a>
      {!IS_INSTALLED && <Button tone="quiet" icon={X} aria-label="No, thanks" className="w-[44px]" onClick={decline} />}
    </aside>
  )
}
