import type { ReactNode } from 'react'
import type { Me } from '../../../src/contracts/hosting/accounts.ts'
import { useRead } from '../api/hooks.ts'
import { token } from '../api/session.ts'
import { useSignal } from '../ui/signal.ts'

/** Undefined until it is known, and when signed out. */
export function useMe(): Me | undefined {
  return useRead('GET /api/me', {}, { staleTime: 60_000, enabled: useSignal(token) !== null }).data
}

export const ASK_FOR_MODEL = 'Ask whoever runs this VibeBox to connect one.'

/** The machine and its model are the operator's to set up. */
export function ForOperator({ otherwise, children }: { otherwise?: ReactNode; children: ReactNode }): ReactNode {
  const me = useMe()
  return me && (me.isOperator ? children : otherwise)
}
