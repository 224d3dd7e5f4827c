import type { ReactNode } from 'react'
import { useCan } from '../ui/needs.tsx'
import { Notice } from '../ui/states.tsx'

/** Settings, which everyone else can read. A viewer has been told already. */
export function OwnersOnly({ className = '', children }: { className?: string; children: ReactNode }): ReactNode {
  const can = useCan()
  return (
    <>
      {can('member') && !can('owner') && (
        <div className="mx-auto my-3 max-w-5xl">
          <Notice tone="hint">Only an owner of this project can change these.</Notice>
        </div>
      )}
      <fieldset
        disabled={!can('owner')}
        className={`min-w-0 disabled:[&_.field]:bg-sunken disabled:[&_button:not([role])]:hidden ${className}`}
      >
        {children}
      </fieldset>
    </>
  )
}
