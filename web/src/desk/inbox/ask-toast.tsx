import { ChevronDown, ChevronUp, Hand } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Link } from 'wouter'
import type { InboxItem } from '../../../../src/contracts/api-desk.ts'
import { Ask, headingOf } from './ask.tsx'
import { summon, summons } from './summons.ts'

/** One request at a time. The one on show stays until it is settled, whatever else comes. */
export default function AskToast({ items }: { items: InboxItem[] }): ReactNode {
  const [isOpen, setIsOpen] = useState(() => matchMedia('(min-width: 640px) and (min-height: 500px)').matches)
  const [taskId, setTaskId] = useState<string>()
  const region = useRef<HTMLElement>(null)
  const cameFrom = useRef<HTMLElement>(null)
  const item = items.find((each) => each.taskId === taskId) ?? items[0]!
  const Chevron = isOpen ? ChevronDown : ChevronUp

  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === 'F8' && summon())
    const unsubscribe = summons.subscribe(() => {
      setIsOpen(true)
      setTaskId((shown) => summons.get()!.taskId ?? shown)
      region.current!.focus()
    })
    addEventListener('keydown', onKey)
    return () => {
      unsubscribe()
      removeEventListener('keydown', onKey)
      if (document.activeElement === document.body) cameFrom.current?.focus()
    }
  }, [])

  return (
    <section
      {...{
        ref: region,
        tabIndex: -1,
        'data-ask': true,
        'aria-label': 'An agent needs you',
        'aria-keyshortcuts': 'F8',
      }}
      className="dense sheet pointer-events-auto in-[body:has([role=dialog])]:hidden flex max-h-[70dvh] w-full animate-rise flex-col overflow-hidden sm:w-104 sm:min-w-sm"
      onFocus={({ relatedTarget, currentTarget }) => {
        if (relatedTarget && !currentTarget.contains(relatedTarget)) cameFrom.current = relatedTarget as HTMLElement
      }}
      onKeyDown={({ key }) => key === 'Escape' && (setIsOpen(false), (cameFrom.current ?? region.current!).focus())}
    >
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex min-h-10 shrink-0 items-center gap-2 bg-tool px-3.5 text-left font-semibold text-coal -outline-offset-3 outline-coal"
        onClick={() => setIsOpen(!isOpen)}
      >
        <Hand size={16} className="shrink-0" />
        <span aria-live="polite" className="grow truncate">
          {headingOf(item)}
          {items.length > 1 && <span className="font-normal"> · 1 of {items.length}</span>}
        </span>
        <kbd className="rounded border border-coal/40 px-1 font-sans text-xs max-sm:hidden">F8</kbd>
        <Chevron size={18} className="shrink-0" />
      </button>
      <div hidden={!isOpen} className="overflow-y-auto p-3.5">
        <Ask
          key={item.id}
          item={item}
          place={isOpen ? 0 : -1}
          onAnswer={() => region.current?.focus()}
          source={
            <Link href={`/desk/tasks/${item.taskId}`} className="link font-medium">
              #{item.taskNumber} {item.taskTitle}
            </Link>
          }
        />
      </div>
    </section>
  )
}
