import { CodeXml } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '../ui/button.tsx'
import { Needs } from '../ui/needs.tsx'

export function OpenIde({ projectId, from }: { projectId: string; from: 'desk' | 'crew' }): ReactNode {
  return (
    <Needs role="member" projectId={projectId}>
      <LinkButton href={`/ide/${projectId}?from=${from}`} tone="quiet" icon={CodeXml} className="max-sm:hidden">
        Open IDE
      </LinkButton>
    </Needs>
  )
}
