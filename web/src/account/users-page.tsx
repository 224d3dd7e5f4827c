import { Ban, KeyRound, UserRound, UserRoundCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { User } from '../../../src/contracts/hosting/accounts.ts'
import { useAct, useRead } from '../api/hooks.ts'
import { Button } from '../ui/button.tsx'
import { Field } from '../ui/field.tsx'
import { moment } from '../ui/format.ts'
import { Menu } from '../ui/menu.tsx'
import { Modal } from '../ui/modal.tsx'
import { Section, Title } from '../ui/page.tsx'
import { Loaded, Problem, Waiting } from '../ui/states.tsx'
import { toast } from '../ui/toasts.tsx'
import { Invitations } from './invitations.tsx'
import { CARD, Confirm, Row, Rows, ShownOnce } from './parts.tsx'

const SHOWN = 50

function UserRow({ id, name, email, isOperator, isDisabled, invitedBy }: User): ReactNode {
  const [isAsking, setIsAsking] = useState(false)
  const params = { id }
  const reset = useAct('POST /api/users/:id/reset-links')
  const change = useAct('PATCH /api/users/:id', () => setIsAsking(false))
  const enable = (): void =>
    change.mutate({ params, body: { isDisabled: false } }, { onError: ({ message }) => toast(message) })
  const items = [
    { label: 'Make a reset link', icon: KeyRound, onSelect: () => reset.mutate({ params }) },
    { label: 'Disable', icon: Ban, onSelect: () => setIsAsking(true) },
  ]
  return (
    <Row
      icon={isDisabled ? Ban : UserRound}
      title={name}
      mark={isOperator ? 'Operator' : isDisabled && 'Disabled'}
      facts={[email, invitedBy && `Invited by ${invitedBy}`]}
    >
      {isDisabled ? (
        <Button icon={UserRoundCheck} aria-label={`Enable ${name}`} isBusy={change.isPending} onClick={enable}>
          Enable
        </Button>
      ) : (
        !isOperator && <Menu label={`Manage ${name}`} items={items} />
      )}
      {!reset.isIdle && (
        <Modal title={`A new password for ${name}`} onClose={reset.reset}>
          {reset.isPending && <Waiting />}
          <Problem error={reset.error} />
          {reset.data && (
            <ShownOnce label="Reset link" secret={reset.data.url}>
              Send them this link yourself. Whoever has it gets the account, until {moment(reset.data.expiresAt)}.
            </ShownOnce>
          )}
        </Modal>
      )}
      {isAsking && (
        <Confirm
          title={`Disable ${name}?`}
          act={change}
          does="Disable"
          onSubmit={() => change.mutate({ params, body: { isDisabled: true } })}
          onClose={() => setIsAsking(false)}
        >
          They are signed out everywhere, and their API tokens and invitations end. Their projects and roles stay.
        </Confirm>
      )}
    </Row>
  )
}

function Users({ all }: { all: User[] }): ReactNode {
  const [search, setSearch] = useState('')
  const found = all.filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(search.toLowerCase()))
  return (
    <>
      {all.length > 10 && <Field label="Find someone" type="search" value={search} onChange={setSearch} />}
      <Rows none={search ? 'Nobody matches.' : 'Nobody has an account yet.'}>
        {found.slice(0, SHOWN).map((user) => (
          <UserRow key={user.id} {...user} />
        ))}
      </Rows>
      {found.length > SHOWN && <p className="text-muted">And {found.length - SHOWN} more. Search to find them.</p>}
    </>
  )
}

export default function UsersPage(): ReactNode {
  return (
    <div className="mx-auto max-w-3xl space-y-6">
      <Title>Users</Title>
      <Section title="Accounts" hint="Each reaches only the projects in which it has a role." className={CARD}>
        <Loaded query={useRead('GET /api/users', {})}>{(all) => <Users all={all} />}</Loaded>
      </Section>
      <Invitations />
    </div>
  )
}
