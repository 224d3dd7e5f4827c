import { CodeXml } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '../ui/button.tsx'

export function OpenIde({ projectId, from }: { projectId: string; from: 'desk' | 'crew' }): ReactNode {
  return (
    <LinkButton href={`/ide/${projectId}?from=${from}`} tone="quiet" icon={CodeXml} className="max-sm:hidden">
      Open IDE
    </LinkButton>
  )
}
