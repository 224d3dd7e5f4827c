import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { PAGE_ROWS } from '../../../../src/contracts/desk-limits.ts'
import { Button } from '../../ui/button.tsx'

export function Pager({
  offset,
  shown,
  onTurn,
}: {
  offset: number
  shown: number
  onTurn(offset: number): void
}): ReactNode {
  const nav = useRef<HTMLElement>(null)
  useEffect(() => void nav.current?.closest('[data-view]')?.scrollTo(0, 0), [offset])
  if (offset === 0 && shown < PAGE_ROWS) return null
  return (
    <nav ref={nav} aria-label="Pages" className="flex items-center justify-between gap-3">
      <Button icon={ChevronLeft} disabled={offset === 0} onClick={() => onTurn(offset - PAGE_ROWS)}>
        Newer
      </Button>
      <p className="text-muted tabular-nums">
        {shown > 0 ? `${offset + 1} to ${offset + shown}` : 'There are no more.'}
      </p>
      <Button
        icon={ChevronRight}
        className="flex-row-reverse"
        disabled={shown < PAGE_ROWS}
        onClick={() => onTurn(offset + PAGE_ROWS)}
      >
        Older
      </Button>
    </nav>
  )
}
