import type { ReactNode } from 'react'
import { Route, Switch, useLocation } from 'wouter'
import { Nowhere } from '../shell/nowhere.tsx'
import { SafetyNet } from '../shell/safety-net.tsx'
import { HistoryPage } from './history/history-page.tsx'
import { InboxPage } from './inbox/inbox-page.tsx'
import { ProjectPage } from './project/project-page.tsx'
import { ProjectsPage } from './projects-page.tsx'
import { Rail } from './rail.tsx'
import { SettingsPage } from './settings-page.tsx'
import { StatsPage } from './stats/stats-page.tsx'
import { ExecutionPage } from './task/execution-page.tsx'
import { ReviewPage } from './task/review-page.tsx'
import { TaskPage } from './task/task-page.tsx'

function Views(): ReactNode {
  return (
    <Switch>
      <Route path="/desk" component={ProjectsPage} />
      <Route path="/desk/projects/:id/:tab?">{({ id, tab }) => <ProjectPage id={id} tab={tab} />}</Route>
      <Route path="/desk/history/:tab?">{({ tab }) => <HistoryPage tab={tab} />}</Route>
      <Route path="/desk/stats" component={StatsPage} />
      <Route path="/desk/settings" component={SettingsPage} />

      <Route path="/desk/tasks/:id/:tab?">{({ id, tab }) => <TaskPage id={id} tab={tab} />}</Route>
      <Route path="/desk/execution" component={ExecutionPage} />
      <Route path="/desk/review" component={ReviewPage} />
      <Route path="/desk/inbox" component={InboxPage} />

      <Route component={Nowhere} />
    </Switch>
  )
}

/** A view lies in a padded column that scrolls. With `min-h-0 grow` it fills that column instead. */
export default function Desk(): ReactNode {
  const [path] = useLocation()
  const view = path.split('/', 4).join('/')
  return (
    <div className="flex min-h-0 grow max-sm:flex-col">
      <Rail />
      <div
        key={view}
        data-view
        className="relative flex min-h-0 min-w-0 grow flex-col overflow-y-auto p-4 in-[body:has([data-ask])]:pb-18 sm:px-5"
      >
        <SafetyNet>
          <Views />
        </SafetyNet>
      </div>
    </div>
  )
}
