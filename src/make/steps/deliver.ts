import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import type { Plan, Project, Version } from '../../contracts/plan.ts'
import { usageOf } from '../../store/spend.ts'
import { now } from '../../store/store.ts'
import { isCustom, sourceHash } from '../app/changes.ts'
import { backUpData, dataFolderOf } from '../app/data.ts'
import { REPORT, slugOf } from '../app/folder.ts'
import { addToMenu, registerApp } from '../app/register.ts'
import type { Build } from '../build.ts'
import { screenshotsOf } from '../gates/use.ts'
import { menuEntry } from '../package/launcher.ts'
import { inTheWay, publish } from '../package/publish.ts'
import { keepReport } from '../report/keep.ts'
import { deliveryReport, type Facts, readme, SCREENSHOT } from '../report/report.ts'

async function writePapers(build: Build, plan: Plan, version: Version): Promise<void> {
  const { app, id, state, parts } = build
  const facts: Facts = {
    app,
    plan,
    version: version.number,
    requests: [...(state.base?.requests ?? []), state.request],
    machine: parts.machine,
    gates: state.gates,
    passes: state.passes,
    usage: await usageOf(parts.run),
    dataFolder: dataFolderOf(parts.settings, id),
    isCustom: !version.readyMade,
  }
  const staged = (name: string): string => join(app.staging, 'release', name)
  writeFileSync(staged(REPORT), deliveryReport(facts))
  writeFileSync(staged('README.md'), readme(facts))
  writeFileSync(staged(`${slugOf(plan.name)}.desktop`), menuEntry({ ...plan, id }, app.release), { mode: 0o755 })
  copyFileSync(screenshotsOf(state.gates)[0]!, staged(SCREENSHOT))
}

async function switchOver(build: Build, project: Project): Promise<void> {
  const { app, state, parts } = build
  // What the review noticed stays among the limits until a change removes it.
  const plan = {
    ...build.plan,
    limits: [...new Set([...build.plan.limits, ...state.findings.map(({ problem }) => problem)])],
  }
  const taken = project.version ? [] : inTheWay(app)
  if (taken.length > 0)
    throw new VibeError(
      'usage',
      `The finished app would replace ${taken.join(', ')} in ${app.path}. Move that elsewhere first.`,
    )
  const version: Version = {
    number: project.versions.length + 1,
    parent: project.version,
    request: state.request,
    runId: parts.run.id,
    createdAt: now(),
    readyMade: isCustom(app.staging, plan.blueprint) ? null : sourceHash(app.staging),
  }
  await writePapers(build, plan, version)
  backUpData(parts.settings, project)
  const versions = [...project.versions, version]
  await publish(app, app.staging, {
    ...project,
    plan,
    approved: await build.approved(),
    version: version.number,
    versions,
  })
}

export async function deliver(build: Build): Promise<'done'> {
  const { app, id, plan, parts } = build
  const project = app.readProject()
  // After a crash just past the switch, only the rest is left to do.
  if (!project.versions.some(({ runId }) => runId === parts.run.id)) await switchOver(build, project)
  addToMenu(parts.settings, app)
  await parts.run.write([], (tx) => registerApp(tx, app, id, plan.name, parts.run.store.node))
  await keepReport(parts.run, app, 'delivery', readFileSync(join(app.release, REPORT), 'utf8'))
  return 'done'
}
