import { useMutation } from '@tanstack/react-query'
import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import type { Merging } from '../../../../src/contracts/changes.ts'
import type { Task } from '../../../../src/contracts/tasks.ts'
import { refresh, useRead } from '../../api/hooks.ts'
import { Button } from '../../ui/button.tsx'
import { Title } from '../../ui/page.tsx'
import { Notice, Problem } from '../../ui/states.tsx'
import { Facts } from './facts.tsx'
import { catchUp, nextSteps, type Step } from './next-steps.ts'
import type { ShownSpec } from './shown-spec.ts'
import { noteOf, type Tab } from './standing.ts'
import { TaskMenu } from './task-menu.tsx'

function NotMerged({ message, conflicts }: Merging): ReactNode {
  return (
    <Notice tone="bad">
      <p>{message}</p>
      {conflicts.length > 0 && (
        <ul aria-label="Conflicts" tabIndex={0} className="mt-1 max-h-32 overflow-y-auto font-mono text-xs leading-5">
          {conflicts.map((path) => (
            <li key={path}>{path}</li>
          ))}
        </ul>
      )}
    </Notice>
  )
}

export function TaskHeader({ task, tab, shown }: { task: Task; tab: Tab; shown: ShownSpec }): ReactNode {
  const { id, projectId, status } = task
  const project = useRead('GET /api/projects/:id', { params: { id: projectId } }).data
  const changes = useRead('GET /api/tasks/:id/changes', { params: { id } }, { enabled: tab === 'review' }).data
  const act = useMutation({ mutationFn: async (step: Step) => step.take(), onSettled: () => refresh() })
  const notMerged = status === 'review' && act.data && !act.data.isMerged ? act.data : undefined
  const unsent = changes?.comments.filter(({ isSent }) => !isSent).length ?? 0
  const steps = notMerged?.conflicts.length ? [catchUp(task)] : nextSteps(task, tab, shown, unsent)
  // The verdict says the same, in full.
  const note = status === 'incomplete' && tab === 'review' ? '' : noteOf(task)
  return (
    <header className="space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 grow basis-96">
          <p className="flex items-center gap-1.5 text-sm font-medium text-muted">
            <Link
              href={`/desk/projects/${projectId}`}
              className="-ml-1 flex min-h-7 min-w-0 items-center rounded hover:text-ink"
            >
              <ChevronLeft size={16} className="shrink-0" />
              <span className="truncate">{project?.name ?? 'Board'}</span>
            </Link>
            <span aria-hidden>/</span>#{task.number}
          </p>
          <Title className="text-wrap">{task.title}</Title>
        </div>
        <div role="group" aria-label="Next step" className="flex max-w-full flex-wrap items-center gap-2">
          {steps.map((step, index) => (
            <Button
              key={index}
              tone={index === 0 && !step.isPlain ? 'primary' : 'plain'}
              icon={step.icon}
              className="max-w-full"
              isBusy={act.isPending && act.variables.label === step.label}
              // The second half of a double click would land on the step that follows this one.
              onClick={({ detail }) => detail < 2 && !act.isPending && act.mutate(step)}
            >
              <span className="truncate">{step.label}</span>
            </Button>
          ))}
          <TaskMenu task={task} take={act.mutate} />
        </div>
      </div>
      <Facts task={task} />
      {note && (
        <Notice tone={status === 'failed' || status === 'incomplete' ? 'bad' : status === 'done' ? 'good' : 'hint'}>
          <p tabIndex={note.length > 200 || note.includes('\n') ? 0 : undefined} className="max-h-36 overflow-y-auto">
            {note}
          </p>
        </Notice>
      )}
      <Problem error={act.error} />
      {notMerged && <NotMerged {...notMerged} />}
    </header>
  )
}
