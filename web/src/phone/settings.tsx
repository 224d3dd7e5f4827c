import { useMutation } from '@tanstack/react-query'
import { LayoutDashboard, LogOut } from 'lucide-react'
import type { ReactNode } from 'react'
import { leave } from '../account/leave.ts'
import { useRead } from '../api/hooks.ts'
import { outbox } from '../crew/chat/outbox.ts'
import { Button, LinkButton } from '../ui/button.tsx'
import { Title } from '../ui/page.tsx'
import { useSignal } from '../ui/signal.ts'
import { Loaded, Notice } from '../ui/states.tsx'
import { IS_INSTALLED } from './device.ts'
import { Install } from './install.tsx'
import { Notifications } from './notifications.tsx'
import { Header } from './parts.tsx'

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-2.5">
      <h2 className="eyebrow px-1 text-xs!">{title}</h2>
      {children}
    </section>
  )
}

function Account(): ReactNode {
  // A fresh page, since drafts are also in its memory.
  const leaving = useMutation({ mutationFn: () => leave().then(() => location.assign('/phone')) })
  const unsent = useSignal(outbox)
  return (
    <Loaded query={useRead('GET /api/me', {})}>
      {({ id, name, email, isHosted }) => (
        <div className="panel space-y-3 p-4">
          <p className="leading-snug">
            <strong className="block">{name}</strong> <span className="text-muted">{email}</span>
          </p>
          {unsent.some(({ userId }) => userId === id) && (
            <Notice tone="hint">Signing out discards your unsent messages.</Notice>
          )}
          <div className="flex flex-wrap gap-2 *:grow">
            <LinkButton href="/crew" icon={LayoutDashboard}>
              Full pages
            </LinkButton>
            {isHosted && (
              <Button icon={LogOut} isBusy={leaving.isPending} onClick={() => leaving.mutate()}>
                Sign out
              </Button>
            )}
          </div>
        </div>
      )}
    </Loaded>
  )
}

export function SettingsScreen(): ReactNode {
  return (
    <>
      <Header hasBack>
        <Title className="text-2xl!">This phone</Title>
      </Header>
      <main data-view className="relative min-h-0 grow space-y-6 overflow-y-auto p-3 pt-5 pb-[calc(1rem+var(--foot))]">
        <Group title="Notifications">
          <Notifications />
        </Group>
        {!IS_INSTALLED && (
          <Group title="Install">
            <Install />
          </Group>
        )}
        <Group title="Signed in">
          <Account />
        </Group>
      </main>
    </>
  )
}
