import { Bug, Code, Compass, HeartPulse, LifeBuoy, type LucideIcon, Megaphone, RadioTower, User } from 'lucide-react'
import type { CSSProperties, ReactNode } from 'react'
import type { Author } from '../../../src/contracts/crew/core.ts'

export const PEOPLE: Record<Author, { name: string; Icon: LucideIcon; hue?: number }> = {
  user: { name: 'You', Icon: User },
  orchestrator: { name: 'Orchestrator', Icon: RadioTower },
  coder: { name: 'Coder', Icon: Code, hue: 260 },
  monitor: { name: 'Monitor', Icon: HeartPulse, hue: 160 },
  debugger: { name: 'Debugger', Icon: Bug, hue: 45 },
  support: { name: 'Support', Icon: LifeBuoy, hue: 215 },
  marketing: { name: 'Marketing', Icon: Megaphone, hue: 345 },
  atlas: { name: 'Atlas', Icon: Compass, hue: 300 },
}

/** Each specialist has a drafting paper of its own. It always stands beside the name. */
export function Avatar({ author }: { author: Author }): ReactNode {
  const { Icon, hue } = PEOPLE[author]
  const look = hue ? 'drafting' : author === 'user' ? 'bg-well text-muted' : 'bg-ink text-card'
  return (
    <span
      aria-hidden
      className={`grid size-8 shrink-0 place-items-center rounded-xl ${look}`}
      style={{ '--accent': `oklch(0.5 0.1 ${hue ?? 0})` } as CSSProperties}
    >
      <Icon size={15} />
    </span>
  )
}
