import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Allowances, Billing, Group, Limits } from '../../../src/contracts/hosting/usage.ts'
import { call } from '../api/client.ts'
import { refresh } from '../api/hooks.ts'
import { Actions, Button } from '../ui/button.tsx'
import { Field, Switch } from '../ui/field.tsx'
import { Modal } from '../ui/modal.tsx'
import { Problem } from '../ui/states.tsx'
import { DEFAULT_TITLES, inWords, MEASURES } from './measures.ts'

interface LimitsDialogProps {
  group: Group
  /** With none, it changes the group's default. */
  user?: Allowances['users'][number]
  usual: Limits
  billing?: Billing
  onClose(): void
}

export function LimitsDialog({ group, user, usual, billing, onClose }: LimitsDialogProps): ReactNode {
  const theirs = billing?.customers.find(({ userId }) => userId === user?.id)?.customer ?? ''
  // Undefined while Stripe is off, and empty if the user has none.
  const stored = billing?.meters.length ? theirs : undefined
  const [hasOwn, setHasOwn] = useState(!user || user.limits !== null)
  const [typed, setTyped] = useState(() => MEASURES.map(({ name }) => `${(user?.limits ?? usual)[name] ?? ''}`))
  const [customer, setCustomer] = useState(stored)
  const save = useMutation({
    async mutationFn() {
      const limits = Object.fromEntries(
        MEASURES.map(({ name }, at) => [name, typed[at] ? Number(typed[at]) : null]),
      ) as Limits
      if (!user) return call('PUT /api/usage/limits', { body: { group, limits } })
      const params = { id: user.id }
      if (customer !== stored)
        await call('PUT /api/usage/users/:id/customer', { params, body: { customer: customer?.trim() || null } })
      return call('PUT /api/usage/users/:id/limits', { params, body: { limits: hasOwn ? limits : null } })
    },
    onSuccess: () => refresh(['GET /api/usage/limits', 'GET /api/usage/stripe']).then(onClose),
  })
  return (
    <Modal title={user ? `Limits of ${user.name}` : DEFAULT_TITLES[group]} onClose={onClose}>
      <form className="space-y-4" onSubmit={(event) => (event.preventDefault(), save.mutate())}>
        {user && (
          <Switch
            label="Limits of their own"
            hint={`Otherwise the default holds. ${inWords(usual)}`}
            isOn={hasOwn}
            onChange={setHasOwn}
          />
        )}
        {hasOwn && (
          <>
            <div className="grid gap-4 sm:grid-cols-2">
              {MEASURES.map(({ name, label }, at) => (
                <Field
                  key={name}
                  {...{ label, type: 'number', min: 0, step: 'any', placeholder: 'No limit' }}
                  value={typed[at]}
                  onChange={(value) => setTyped(typed.with(at, value))}
                />
              ))}
            </div>
            <p className="text-sm text-muted">
              Each is for a month. Work that a limit has paused goes on once you raise it.
            </p>
          </>
        )}
        {user && stored !== undefined && (
          <Field
            label="Stripe customer"
            hint="Usage is reported from the moment that you set it. Clearing it drops what is unsent."
            placeholder="cus_…"
            spellCheck={false}
            value={customer}
            onChange={setCustomer}
          />
        )}
        <Problem error={save.error} />
        <Actions>
          <Button type="submit" tone="primary" isBusy={save.isPending}>
            Save
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </Actions>
      </form>
    </Modal>
  )
}
