import type { ReactNode } from 'react'
import Markdown from 'react-markdown'
import tables from 'remark-gfm'
import { useRead } from '../api/hooks.ts'
import { Loaded } from '../ui/states.tsx'

/** No link and no picture: a report quotes users and models. Markup in it is shown as text. */
const ALLOWED = 'h2 h3 p ul ol li strong em pre code br table thead tbody tr th td'.split(' ')

export default function Report({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useRead('GET /api/apps/:id/report', { params: { id } })}>
      {({ markdown }) => (
        <article className="card document p-5 pt-1 sm:p-8 sm:pt-3">
          <Markdown remarkPlugins={[tables]} allowedElements={ALLOWED} unwrapDisallowed>
            {markdown}
          </Markdown>
        </article>
      )}
    </Loaded>
  )
}
