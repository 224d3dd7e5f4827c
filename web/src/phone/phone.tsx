import { type ReactNode, useEffect, useState } from 'react'
import { type AroundNavHandler, Redirect, Route, Router, Switch } from 'wouter'
import { useRead } from '../api/hooks.ts'
import { isOffline } from '../api/live.ts'
import { SafetyNet } from '../shell/safety-net.tsx'
import { Loaded } from '../ui/states.tsx'
import { Toasts } from '../ui/toasts.tsx'
import { inPhone, phonePath } from './paths.ts'
import './phone.css'
import { type Address, ProjectScreen } from './project.tsx'
import { ProjectsScreen } from './projects.tsx'
import { renewPush } from './push.ts'
import { lastProject, recall, remember } from './remembered.ts'
import { SettingsScreen } from './settings.tsx'
import { usePhoneScreen } from './viewport.ts'
import { lookForUpdate } from './worker.ts'

const SHEET = /^\/phone\/[^/]+\/./

/** Crew's own links stay in the app. One sheet takes another's place, so that Back always leads to the chat. */
const aroundNav: AroundNavHandler = (navigate, wanted, options) => {
  const to = inPhone(wanted)
  if (!SHEET.test(to)) return navigate(to, options)
  const isInSheet = SHEET.test(location.pathname)
  navigate(to, { replace: isInSheet, state: isInSheet ? history.state : { isOverChat: true } })
}

function Start(): ReactNode {
  return (
    <main className="p-4">
      <Loaded query={useRead('GET /api/crew', {})}>
        {(cards) => {
          const only = cards.length === 1 ? cards[0] : undefined
          const card = cards.find(({ id }) => id === lastProject()) ?? only
          return <Redirect replace to={phonePath(card?.id ?? 'projects')} />
        }}
      </Loaded>
    </main>
  )
}

export default function Phone(): ReactNode {
  useState(recall)
  usePhoneScreen()
  useEffect(remember, [])
  useEffect(() => void renewPush().catch(() => {}), [])
  // An update of VibeBox shows as a break in the connection.
  useEffect(() => isOffline.subscribe(() => isOffline.get() || lookForUpdate()), [])
  return (
    <Router aroundNav={aroundNav}>
      <div className="screen mx-auto flex max-w-2xl flex-col min-[42rem]:border-x min-[42rem]:border-line">
        <SafetyNet>
          <Switch>
            <Route path="/phone/projects" component={ProjectsScreen} />
            <Route path="/phone/settings" component={SettingsScreen} />
            <Route<Address> path="/phone/:id/:page?/:item?">
              {(address) => <ProjectScreen key={address.id} {...address} />}
            </Route>
            <Route component={Start} />
          </Switch>
        </SafetyNet>
      </div>
      <Toasts />
    </Router>
  )
}
