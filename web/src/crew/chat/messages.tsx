import type { ReactNode } from 'react'
import type { Author, Moment } from '../../../../src/contracts/crew/core.ts'
import { Said, Speaker } from '../moment.tsx'
import { When } from '../parts.tsx'
import { Avatar } from '../people.tsx'

export function Turn({
  author,
  tone,
  at,
  children,
}: Partial<Moment> & { author: Author; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-2.5">
      <Avatar author={author} />
      <div className="min-w-0 grow space-y-0.5">
        <Speaker {...{ author, tone }}>{at && <When at={at} />}</Speaker>
        {children}
      </div>
    </div>
  )
}

export function Message({ moment }: { moment: Moment }): ReactNode {
  if (moment.author !== 'user')
    return (
      <Turn {...moment}>
        <Said moment={moment} />
      </Turn>
    )
  return (
    <div className="ml-auto w-fit max-w-[85%] rounded-2xl rounded-br-sm bg-ink/8 px-3.5 py-2">
      <span className="sr-only">You: </span>
      <Said moment={moment} />
    </div>
  )
}
