import { Activity } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskStatus } from '../../../../src/contracts/tasks.ts'
import { useRead } from '../../api/hooks.ts'
import { Loaded } from '../../ui/states.tsx'
import { NotifyButton } from '../inbox/notify-button.tsx'
import { Empty, View } from '../parts.tsx'
import { type Active, ActiveRow, Group, StopButton } from './activity.tsx'
import { CLOCK_MS, isRunning, RUNNING } from './standing.ts'
import { Tail } from './tail.tsx'

const GROUPS: Record<string, TaskStatus[]> = {
  'Waiting for you': ['waiting'],
  Running: RUNNING,
  Queued: ['queued'],
  Paused: ['paused'],
  Failed: ['failed'],
}

function Groups({ tasks }: { tasks: Active[] }): ReactNode {
  if (!tasks.some(({ status }) => Object.values(GROUPS).flat().includes(status)))
    return (
      <Empty icon={Activity} title="Nothing is running">
        Start a task on a project’s board, and watch it here.
      </Empty>
    )
  return Object.entries(GROUPS).map(([title, statuses]) => (
    <Group key={title} title={title}>
      {tasks
        .filter(({ status }) => statuses.includes(status))
        .map((task) => (
          <ActiveRow key={task.id} task={task} action={task.status !== 'failed' && <StopButton task={task} />}>
            {task.run && isRunning(task) && (
              <Tail runId={task.run.id} lines={4} className="rounded-lg bg-sunken px-3 py-2" />
            )}
          </ActiveRow>
        ))}
    </Group>
  ))
}

export function ExecutionPage(): ReactNode {
  return (
    <View title="Execution" hint="What the agents are doing, in every project." aside={<NotifyButton />}>
      <Loaded query={useRead('GET /api/activity', {}, { refetchInterval: CLOCK_MS })}>
        {(tasks) => <Groups tasks={tasks} />}
      </Loaded>
    </View>
  )
}
