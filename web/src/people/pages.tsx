// A project's pages that Desk and Crew share.
import { ScrollText, UsersRound } from 'lucide-react'
import { lazy, type ReactNode, Suspense } from 'react'
import { navigate } from 'wouter/use-browser-location'
import type { Project } from '../../../src/contracts/projects.ts'
import { useMe } from '../account/me.ts'
import { Menu } from '../ui/menu.tsx'
import { Waiting } from '../ui/states.tsx'

const PAGES = {
  people: { label: 'People', icon: UsersRound, Page: lazy(() => import('./people-page.tsx')) },
  audit: { label: 'Audit log', icon: ScrollText, Page: lazy(() => import('./audit-page.tsx')) },
}

export const isSharedPage = (name = ''): name is keyof typeof PAGES => Object.hasOwn(PAGES, name)

export function SharedPage({ name, project }: { name: keyof typeof PAGES; project: Project }): ReactNode {
  const { Page } = PAGES[name]
  return (
    <Suspense fallback={<Waiting />}>
      <Page project={project} />
    </Suspense>
  )
}

/** `base` is the project's address in this room. */
export function ProjectMenu({ base }: { base: string }): ReactNode {
  const isHosted = useMe()?.isHosted
  const items = Object.entries(PAGES)
    .filter(([name]) => isHosted || name !== 'people')
    .map(([name, { label, icon }]) => ({ label, icon, onSelect: () => navigate(`${base}/${name}`) }))
  return <Menu label="More of this project" items={items} />
}
