import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { call } from '../api/client.ts'
import { linkProblem, remember, wasPutOut } from '../api/session.ts'
import { PasteLink } from '../phone/paste-link.tsx'
import { Details } from '../ui/page.tsx'
import { useSignal } from '../ui/signal.ts'
import { Notice } from '../ui/states.tsx'
import { Door, EmailField, Form, PasswordField } from './parts.tsx'

export function SignInForm({ aside }: { aside?: ReactNode }): ReactNode {
  const [email, setEmail] = useState('')
  const [password, setPassword] = useState('')
  const act = useMutation({
    mutationFn: () => call('POST /auth/sessions', { body: { email, password } }),
    onSuccess: ({ token }) => remember(token),
  })
  return (
    <Form {...{ act, aside }} does="Sign in" onSubmit={act.mutate}>
      <EmailField value={email} onChange={setEmail} />
      <PasswordField value={password} onChange={setPassword} />
    </Form>
  )
}

export default function SignInPage({ hasAccounts }: { hasAccounts: boolean }): ReactNode {
  const problem = useSignal(linkProblem)
  const isPutOut = useSignal(wasPutOut)
  return (
    <Door title={hasAccounts ? 'Sign in' : 'Nobody has an account yet'}>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {hasAccounts ? (
        <>
          {isPutOut && !problem && (
            <Notice tone="hint">Your session has ended. Sign in to go on where you were.</Notice>
          )}
          <PasteLink />
          <SignInForm />
          <Details summary="No account, or no password?">
            <p>
              Accounts come by invitation. For one, or for a new password, ask whoever runs this VibeBox for a link.
            </p>
          </Details>
        </>
      ) : (
        <p>
          The first account is made with a link. To get one, run <code className="code">vibebox owner</code> on the
          machine that VibeBox runs on.
        </p>
      )}
    </Door>
  )
}
