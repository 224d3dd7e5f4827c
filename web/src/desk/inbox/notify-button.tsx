import { Bell } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { notificationPermission } from '../../make/announcements.ts'
import { Button } from '../../ui/button.tsx'

export function NotifyButton(): ReactNode {
  const [permission, setPermission] = useState(notificationPermission)
  if (permission !== 'default') return null
  return (
    <Button tone="quiet" icon={Bell} onClick={() => Notification.requestPermission().then(setPermission)}>
      Notify me when I am needed
    </Button>
  )
}
