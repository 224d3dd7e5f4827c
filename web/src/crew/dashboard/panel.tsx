import type { ReactNode } from 'react'

export function Panel({
  title,
  aside,
  children,
}: {
  title: string
  aside?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <section aria-label={title} className="panel min-w-0 space-y-3 p-4">
      <div className="flex min-h-7 flex-wrap items-center justify-between gap-2">
        <h2 className="text-xl">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  )
}
