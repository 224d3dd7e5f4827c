import { memo, type ReactNode } from 'react'
import Renderer, { type Components } from 'react-markdown'
import gfm from 'remark-gfm'

const PARTS: Components = {
  // The screen has its own first heading.
  h1: 'h2',
  h4: 'h3',
  h5: 'h3',
  h6: 'h3',
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer" className="link font-medium">
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ alt }) => `[${alt || 'image'}]`,
  input: ({ checked }) => (checked ? '☑' : '☐'),
}

/** Safe for what a model wrote: markup is shown as text, no picture is fetched, and only web links are links. */
export const Markdown = memo(({ children, className = '' }: { children: string; className?: string }): ReactNode => (
  <div dir="auto" className={`writing ${className}`}>
    <Renderer remarkPlugins={[gfm]} components={PARTS}>
      {children}
    </Renderer>
  </div>
))
