// Controls that the user's role does not allow are left out. The daemon decides; this only spares them a refusal.
import { createContext, type ReactNode, use } from 'react'
import type { Role } from '../../../src/contracts/hosting/caller.ts'

export type Need = Role | 'operator'

/** With no project named, it is about the one on the screen. With no need, it holds. */
export type Can = (need: Need | undefined, projectId?: string | null) => boolean

export const Abilities = createContext<Can>(() => true)

export const useCan = (): Can => use(Abilities)

interface NeedsProps {
  role: Need
  projectId?: string | null
  otherwise?: ReactNode
  children: ReactNode
}

export function Needs({ role, projectId, otherwise, children }: NeedsProps): ReactNode {
  return useCan()(role, projectId) ? children : otherwise
}
