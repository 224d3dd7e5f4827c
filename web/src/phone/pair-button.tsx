import { QrCode } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import { Button } from '../ui/button.tsx'

const PairDialog = lazy(() => import('./pair-dialog.tsx'))

export function PairButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button icon={QrCode} onClick={() => setIsOpen(true)}>
        Pair a phone
      </Button>
      <Suspense>{isOpen && <PairDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  )
}
