import type { ReactNode } from 'react'
import { useRead } from '../../api/hooks.ts'
import { Nowhere } from '../../shell/nowhere.tsx'
import { Loaded } from '../../ui/states.tsx'
import { Board } from '../board/board.tsx'
import { ProjectHeader } from './header.tsx'
import { Rules } from './rules.tsx'
import { Settings } from './settings.tsx'

export function ProjectPage({ id, tab }: { id: string; tab?: string }): ReactNode {
  const query = useRead('GET /api/projects/:id', { params: { id } })
  if (tab && tab !== 'rules' && tab !== 'settings') return <Nowhere />
  return (
    <Loaded query={query}>
      {(project) =>
        tab ? (
          <div>
            <ProjectHeader project={project} />
            <div className="mx-auto max-w-5xl divide-y divide-line">
              {tab === 'rules' ? <Rules project={project} /> : <Settings project={project} />}
            </div>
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
