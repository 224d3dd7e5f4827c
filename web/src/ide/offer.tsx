import { type ReactNode, useState } from 'react'
import { navigate } from 'wouter/use-browser-location'
import { Actions, Button } from '../ui/button.tsx'
import { Field } from '../ui/field.tsx'
import { Modal } from '../ui/modal.tsx'
import { Problem } from '../ui/states.tsx'
import { toast } from '../ui/toasts.tsx'
import type { Link } from './link.ts'
import { useActSaved } from './saving.ts'

export function OfferDialog({ id, link, onClose }: { id: string; link: Link; onClose(): void }): ReactNode {
  const [title, setTitle] = useState('')
  const offer = useActSaved(link, 'POST /api/projects/:id/workspace/offers', ({ taskId }) => {
    toast('Your changes are being checked.', { label: 'Follow', run: () => navigate(`/desk/tasks/${taskId}`) })
    onClose()
  })
  return (
    <Modal title="Offer for review" onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => (event.preventDefault(), offer.mutate({ params: { id }, body: { title } }))}
      >
        <Field
          label="What has changed?"
          hint="The project’s checks run on a copy of your changes, which then waits for a review. You can go on working."
          {...{ required: true, maxLength: 200, value: title, onChange: setTitle }}
        />
        <Problem error={offer.error} />
        <Actions>
          <Button type="submit" tone="primary" isBusy={offer.isPending}>
            Offer
          </Button>
          <Button tone="quiet" onClick={onClose}>
            Cancel
          </Button>
        </Actions>
      </form>
    </Modal>
  )
}
