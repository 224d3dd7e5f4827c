import { Hammer } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { AppCard } from '../../../src/contracts/api-make.ts'
import { Bench } from '../make/bench.tsx'
import { Button, LinkButton } from '../ui/button.tsx'
import { Title } from '../ui/page.tsx'
import { Loaded } from '../ui/states.tsx'
import { Removed } from './removed.tsx'
import { Shelf, useApps } from './shelf.tsx'

const SEARCH_FROM = 7
/** Each app brings two pictures, so a long shelf is shown a part at a time. */
const AT_A_TIME = 24

function EmptyShelf(): ReactNode {
  return (
    <div className="mx-auto max-w-md space-y-5 pt-6 text-center short:pt-0">
      <div aria-hidden>
        <div className="flex items-end justify-center gap-4 *:rounded-t-xl *:border-2 *:border-b-0 *:border-dashed *:border-edge">
          <div className="h-16 w-20" />
          <div className="h-24 w-28" />
          <div className="h-12 w-16" />
        </div>
        <div className="plank" />
      </div>
      <h2>Room for your first app</h2>
      <LinkButton href="/" tone="primary" icon={Hammer}>
        Make an app
      </LinkButton>
    </div>
  )
}

function Found({ apps, words }: { apps: AppCard[]; words: string }): ReactNode {
  const [shown, setShown] = useState(AT_A_TIME)
  const found = apps.filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(words))
  return (
    <section className="space-y-4 text-center [&>ul]:text-left">
      <h2 className="text-left">Ready to use</h2>
      {found.length > 0 ? <Shelf apps={found.slice(0, shown)} /> : <p role="status">No app has those words.</p>}
      {found.length > shown && <Button onClick={() => setShown(shown + AT_A_TIME)}>Show more</Button>}
    </section>
  )
}

export function ShelfPage(): ReactNode {
  const query = useApps()
  const [search, setSearch] = useState('')
  return (
    <div className="space-y-8 short:space-y-4">
      <div className="flex flex-wrap items-center justify-between gap-4">
        <Title>Your shelf</Title>
        {(search !== '' || (query.data?.length ?? 0) >= SEARCH_FROM) && (
          <input
            type="search"
            aria-label="Find an app"
            placeholder="Find an app"
            className="field sm:max-w-xs"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
      </div>
      <Bench />
      <Loaded query={query}>
        {(apps) => (apps.length > 0 ? <Found apps={apps} words={search.trim().toLowerCase()} /> : <EmptyShelf />)}
      </Loaded>
      <Removed />
    </div>
  )
}
