import { ChevronLeft, ChevronRight, Pause } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import type { Project } from '../../../src/contracts/projects.ts'
import { ProjectLinks } from '../people/pages.tsx'
import { usePause } from '../shell/paused-banner.tsx'
import { Needs } from '../ui/needs.tsx'

function PauseSwitch(): ReactNode {
  const { isPaused, setPaused } = usePause()
  return (
    <button
      type="button"
      role="switch"
      aria-checked={isPaused ?? false}
      className="group flex min-h-11 shrink-0 items-center gap-2 rounded-xl px-1 font-semibold"
      onClick={({ detail }) => detail < 2 && setPaused(!isPaused)}
    >
      Pause everything
      <span className="h-7 w-12 rounded-full bg-edge p-1 transition group-aria-checked:bg-tool">
        <span className="grid size-5 place-items-center rounded-full bg-card text-muted transition group-aria-checked:translate-x-5 group-aria-checked:bg-coal group-aria-checked:text-tool">
          <Pause size={10} fill="currentColor" />
        </span>
      </span>
    </button>
  )
}

/** Stays above every page, so that the switch is always in reach. */
export function TopBar({ project }: { project?: Project }): ReactNode {
  return (
    <div className="flex shrink-0 items-center gap-2 border-b border-line px-4 py-0.5 sm:px-5">
      <nav aria-label="Project" className="flex min-w-0 grow items-center gap-1">
        <Link href="/crew" className="flex min-h-9 shrink-0 items-center rounded font-medium text-muted hover:text-ink">
          {project && <ChevronLeft size={20} className="mr-1.5 sm:hidden" />}
          <span className={project && 'max-sm:sr-only'}>Projects</span>
        </Link>
        {project && <ChevronRight size={14} className="shrink-0 text-muted max-sm:hidden" />}
        <span dir="auto" className="truncate font-display text-lg font-bold">
          {project?.name}
        </span>
      </nav>
      {project && <ProjectLinks id={project.id} room="crew" />}
      <Needs role="operator">
        <PauseSwitch />
      </Needs>
    </div>
  )
}
