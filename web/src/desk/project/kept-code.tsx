import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Repository } from '../../../../src/contracts/projects.ts'
import { useAct } from '../../api/hooks.ts'
import { Button } from '../../ui/button.tsx'
import { Problem } from '../../ui/states.tsx'

/** VibeBox keeps it, and its folder is only a name. */
export const isKept = ({ folder }: Repository): boolean => !folder.startsWith('/')

export function DownloadCode({ repository: { id, folder } }: { repository: Repository }): ReactNode {
  const download = useAct('POST /api/repositories/:id/downloads', ({ url }) => location.assign(url))
  return (
    <div className="space-y-2">
      <Button icon={Download} isBusy={download.isPending} onClick={() => download.mutate({ params: { id } })}>
        Download {folder}
      </Button>
      <Problem error={download.error} />
    </div>
  )
}

/** For the question before a removal. */
export function LastChance({ repositories }: { repositories: Repository[] }): ReactNode {
  if (repositories.length === 0) return null
  return (
    <div className="mt-4 space-y-3 rounded-xl border border-edge p-4">
      <p>
        <strong>VibeBox’s copy of the code is deleted too.</strong> Whatever is not on your own Gitea is then gone,
        unless you download it first.
      </p>
      {repositories.map((repository) => (
        <DownloadCode key={repository.id} repository={repository} />
      ))}
    </div>
  )
}
