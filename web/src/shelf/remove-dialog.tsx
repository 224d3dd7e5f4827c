import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useLocation } from 'wouter'
import type { AppCard } from '../../../src/contracts/api-make.ts'
import { useAct } from '../api/hooks.ts'
import { Actions, Button } from '../ui/button.tsx'
import { Modal } from '../ui/modal.tsx'
import { Problem } from '../ui/states.tsx'
import { toast } from '../ui/toasts.tsx'
import { bringBack } from './removed.tsx'

export function RemoveDialog({ app: { id, name }, onClose }: { app: AppCard; onClose(): void }): ReactNode {
  const [path, go] = useLocation()
  const remove = useAct('DELETE /api/apps/:id', () => {
    toast(`${name} is removed.`, { label: 'Undo', run: () => bringBack({ id, name }) })
    if (path.startsWith('/apps/')) go('/apps')
  })
  return (
    <Modal title={`Remove ${name}?`} onClose={onClose}>
      <p>It leaves your shelf and the applications menu.</p>
      <p>
        <strong>You can bring it back</strong>, with all that you put in it, from “Removed apps” under your shelf.
      </p>
      <Problem error={remove.error} />
      <Actions>
        <Button onClick={onClose}>Keep the app</Button>
        <Button tone="danger" icon={Trash2} isBusy={remove.isPending} onClick={() => remove.mutate({ params: { id } })}>
          Remove it
        </Button>
      </Actions>
    </Modal>
  )
}
