import { Download, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AppCard } from '../../../src/contracts/api-make.ts'
import { useAct } from '../api/hooks.ts'
import { markSeen, useNews } from '../make/news.ts'
import { Button, LinkButton } from '../ui/button.tsx'
import { useCan } from '../ui/needs.tsx'
import { toast } from '../ui/toasts.tsx'

export function OpenButton({ app: { id, name, canOpen } }: { app: AppCard }): ReactNode {
  const news = useNews(id)
  const open = useAct('POST /api/apps/:id/open', () => {
    toast(`${name} is opening in a window of its own.`)
    if (news) markSeen(news.id)
  })
  const can = useCan()
  if (!canOpen)
    return (
      can('member', id) && (
        <LinkButton href={`/apps/${id}/share`} tone="primary" icon={Download} aria-label={`Download ${name}`}>
          Download
        </LinkButton>
      )
    )
  return (
    <Button
      tone="primary"
      icon={Play}
      aria-label={`Open ${name}`}
      isBusy={open.isPending}
      onClick={() => open.mutate({ params: { id } }, { onError: ({ message }) => toast(message) })}
    >
      Open
    </Button>
  )
}
