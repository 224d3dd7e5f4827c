import { BookOpen, Gauge, History, LifeBuoy, type LucideIcon, Siren, SlidersHorizontal, Stamp } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Project } from '../../../src/contracts/projects.ts'
import { Dashboard } from './dashboard/dashboard.tsx'
import { IncidentsPage } from './incidents-page.tsx'
import { MemoryPage } from './memory-page.tsx'
import { ReviewsPage } from './reviews/reviews-page.tsx'
import { SetupPage } from './setup/setup-page.tsx'
import { TicketsPage } from './tickets/tickets-page.tsx'
import { TimelinePage } from './timeline-page.tsx'

export interface PageProps {
  project: Project
  /** What follows the page's own path, such as the id of what is open. */
  item?: string
}

interface Page {
  /** Under `/crew/PROJECT`. */
  path: string
  title: string
  Icon: LucideIcon
  Page(props: PageProps): ReactNode
}

/** A project's pages, in the rail's order. A phone's rail holds seven. */
export const PAGES: Page[] = [
  { path: '', title: 'Dashboard', Icon: Gauge, Page: Dashboard },
  { path: 'reviews', title: 'Reviews', Icon: Stamp, Page: ReviewsPage },
  { path: 'incidents', title: 'Incidents', Icon: Siren, Page: IncidentsPage },
  { path: 'tickets', title: 'Tickets', Icon: LifeBuoy, Page: TicketsPage },
  { path: 'timeline', title: 'Timeline', Icon: History, Page: TimelinePage },
  { path: 'memory', title: 'Memory', Icon: BookOpen, Page: MemoryPage },
  { path: 'setup', title: 'Set-up', Icon: SlidersHorizontal, Page: SetupPage },
]
