import { ChartColumn, LogOut, type LucideIcon, Settings2, Smartphone, UserRound, UsersRound } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import { useLocation } from 'wouter'
import type { Me } from '../../../src/contracts/hosting/accounts.ts'
import { Menu } from '../ui/menu.tsx'
import { leave } from './leave.ts'

const PairDialog = lazy(() => import('../phone/pair-dialog.tsx'))

const LINKS: { href: string; label: string; icon: LucideIcon; isOperators?: true }[] = [
  { href: '/account', label: 'My account', icon: UserRound },
  { href: '/users', label: 'Users', icon: UsersRound, isOperators: true },
  { href: '/usage', label: 'Usage', icon: ChartColumn },
  { href: '/settings', label: 'Settings', icon: Settings2 },
]

export default function AccountMenu({ me }: { me: Me }): ReactNode {
  const [, go] = useLocation()
  const [isPairing, setIsPairing] = useState(false)
  const links = LINKS.filter(({ isOperators }) => me.isOperator || !isOperators)
  return (
    <>
      <Menu
        label={`Account of ${me.name}`}
        trigger={
          <button
            type="button"
            title={me.email ?? me.name}
            className="size-9 shrink-0 rounded-full border-2 border-coal bg-tool font-display font-extrabold text-coal uppercase"
          >
            {Array.from(me.name)[0]}
          </button>
        }
        heading={
          <>
            <p dir="auto" className="truncate font-semibold">
              {me.name}
            </p>
            <p className="truncate text-sm text-muted">{me.email}</p>
          </>
        }
        items={[
          ...links.map(({ href, label, icon }) => ({ label, icon, onSelect: () => go(href) })),
          { label: 'Pair a phone', icon: Smartphone, onSelect: () => setIsPairing(true) },
          // A fresh page, since drafts are also in its memory.
          { label: 'Sign out', icon: LogOut, onSelect: () => leave().then(() => location.assign('/')) },
        ]}
      />
      <Suspense>{isPairing && <PairDialog onClose={() => setIsPairing(false)} />}</Suspense>
    </>
  )
}
