import type { ReactNode } from 'react'
import { LinkButton } from '../ui/button.tsx'
import { Sign } from '../ui/page.tsx'

export function Nowhere(): ReactNode {
  return (
    <Sign title="There is nothing here">
      <p>This address is not one of VibeBox’s pages.</p>
      <LinkButton href="/" tone="primary">
        Back to the workshop
      </LinkButton>
    </Sign>
  )
}
