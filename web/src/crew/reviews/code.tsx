import { type ReactNode, useState } from 'react'
import { useRead } from '../../api/hooks.ts'
import { ChangesPane } from '../../desk/task/changes-pane.tsx'
import { VerdictCard } from '../../desk/task/verdict.tsx'
import { Loaded, Notice } from '../../ui/states.tsx'

/** The judge's verdict on a task's commit, and its diff. Neither is shown once the task holds other work. */
export function TaskEvidence({ taskId, commit }: { taskId: string; commit: string }): ReactNode {
  const params = { id: taskId }
  const [task, changes] = [useRead('GET /api/tasks/:id', { params }), useRead('GET /api/tasks/:id/changes', { params })]
  const [chosen, choose] = useState<string>()
  return (
    <Loaded query={task}>
      {(loaded) =>
        loaded.verdict?.commit === commit && ['review', 'incomplete', 'done'].includes(loaded.status) ? (
          <>
            <VerdictCard verdict={loaded.verdict} isStale={false} />
            <Loaded query={changes} waiting="Reading the changes…">
              {(all) => all.files.length > 0 && <ChangesPane task={loaded} changes={all} {...{ chosen, choose }} />}
            </Loaded>
          </>
        ) : (
          <Notice tone="hint">The task has moved on from this commit, so its verdict and diff are not shown.</Notice>
        )
      }
    </Loaded>
  )
}
