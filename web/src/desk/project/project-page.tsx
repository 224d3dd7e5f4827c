import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { Refusal } from '../../api/client.ts'
import { useRead } from '../../api/hooks.ts'
import { OwnersOnly } from '../../people/owners-only.tsx'
import { isSharedPage, SharedPage } from '../../people/pages.tsx'
import { Nowhere } from '../../shell/nowhere.tsx'
import { LinkButton } from '../../ui/button.tsx'
import { Sign } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { Board } from '../board/board.tsx'
import { ProjectHeader } from './header.tsx'
import { Rules } from './rules.tsx'
import { Settings } from './settings.tsx'

export function ProjectPage({ id, tab }: { id: string; tab?: string }): ReactNode {
  const query = useRead('GET /api/projects/:id', { params: { id } })
  if (tab && tab !== 'rules' && tab !== 'settings' && !isSharedPage(tab)) return <Nowhere />
  if (query.error instanceof Refusal)
    return (
      <Sign title="This project cannot be shown">
        <p>{query.error.message}</p>
        <LinkButton href="/desk">To the projects</LinkButton>
      </Sign>
    )
  return (
    <Loaded query={query}>
      {(project) =>
        isSharedPage(tab) ? (
          <div className="mx-auto w-full max-w-5xl">
            <LinkButton
              href={`/desk/projects/${id}`}
              tone="quiet"
              icon={ChevronLeft}
              className="-ml-2 max-w-full pl-1!"
            >
              <span dir="auto" className="truncate">
                {project.name}
              </span>
            </LinkButton>
            <SharedPage name={tab} project={project} />
          </div>
        ) : tab ? (
          <div>
            <ProjectHeader project={project} />
            <OwnersOnly className="mx-auto max-w-5xl divide-y divide-line">
              {tab === 'rules' ? <Rules project={project} /> : <Settings project={project} />}
            </OwnersOnly>
          </div>
        ) : (
          <div className="flex min-h-0 grow flex-col gap-3.5">
            <Board project={project} />
          </div>
        )
      }
    </Loaded>
  )
}
