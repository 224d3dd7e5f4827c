import { SquareKanban } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect } from 'react'
import { Route, Switch, useLocation } from 'wouter'
import { useAct, useRead } from '../api/hooks.ts'
import { listen } from '../api/live.ts'
import { token } from '../api/session.ts'
import { useAnnouncements } from '../make/announcements.ts'
import { BuildPage } from '../make/build-page.tsx'
import { HomePage } from '../make/home-page.tsx'
import { SettingsPage } from '../setup/settings-page.tsx'
import { WelcomePage } from '../setup/welcome-page.tsx'
import { AppPage } from '../shelf/app-page.tsx'
import { ShelfPage } from '../shelf/shelf-page.tsx'
import { Button } from '../ui/button.tsx'
import { useSignal } from '../ui/signal.ts'
import { Loaded } from '../ui/states.tsx'
import { Frame, IN_CREW, IN_DESK } from './frame.tsx'
import { Nowhere } from './nowhere.tsx'
import { SignedOut } from './signed-out.tsx'

const Desk = lazy(() => import('../desk/desk.tsx'))
const Crew = lazy(() => import('../crew/crew.tsx'))
const UsagePage = lazy(() => import('../usage/usage-page.tsx'))
const MiniPage = lazy(() => import('../desk/inbox/mini-page.tsx'))

function Screens(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={HomePage} />
      <Route path="/builds/:id">{({ id }) => <BuildPage key={id} id={id} />}</Route>
      <Route path="/apps" component={ShelfPage} />
      <Route path="/apps/:id/:tab?">{({ id, tab }) => <AppPage key={id} id={id} tab={tab} />}</Route>
      <Route path="/settings" component={SettingsPage} />
      <Route path="/usage">
        <Suspense>
          <UsagePage />
        </Suspense>
      </Route>
      <Route component={Nowhere} />
    </Switch>
  )
}

/** A developer's way past the welcome. */
function ToDesk(): ReactNode {
  const [, go] = useLocation()
  const { mutate } = useAct('POST /api/setup/welcomed')
  return (
    <Button tone="quiet" icon={SquareKanban} onClick={() => (mutate({}), go('/desk'))}>
      <span>
        <span className="max-sm:sr-only">Have code of your own? </span>Go to Desk
      </span>
    </Button>
  )
}

function Rooms(): ReactNode {
  useAnnouncements()
  const setup = useRead('GET /api/setup', {})
  const [path] = useLocation()
  // Desk and Crew need nothing of what the first run sets up.
  if (IN_DESK.test(path) || IN_CREW.test(path))
    return (
      <Frame hasRooms isDesk>
        <Suspense>{IN_DESK.test(path) ? <Desk /> : <Crew />}</Suspense>
      </Frame>
    )
  const isNew = setup.data?.isWelcomed === false && path !== '/settings' && path !== '/usage'
  return (
    <Frame hasRooms={setup.data && !isNew} aside={isNew && <ToDesk />}>
      <Loaded query={setup}>{() => (isNew ? <WelcomePage /> : <Screens />)}</Loaded>
    </Frame>
  )
}

function SignedIn({ secret }: { secret: string }): ReactNode {
  useEffect(() => listen(secret), [secret])
  return (
    <Suspense>
      <Switch>
        <Route path="/mini" component={MiniPage} />
        <Route component={Rooms} />
      </Switch>
    </Suspense>
  )
}

export function App(): ReactNode {
  const secret = useSignal(token)
  return secret ? <SignedIn key={secret} secret={secret} /> : <SignedOut />
}
