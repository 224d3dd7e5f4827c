import type { Engine } from '../agent/engines/engine.ts'
import { VibeError } from '../contracts/errors.ts'
import type { MakeResult, Question } from '../contracts/make.ts'
import { type Plan, PROJECT_FORMAT, type Project } from '../contracts/plan.ts'
import { listApprovals } from '../store/approvals.ts'
import { Artifacts } from '../store/artifacts.ts'
import type { Run } from '../store/run.ts'
import type { Settings } from '../system/settings.ts'
import { blueprintDir } from './app/blueprints.ts'
import type { AppFolder } from './app/folder.ts'
import { type Surroundings, Workbench } from './gates/workbench.ts'
import type { Machine } from './machine.ts'
import type { Session } from './session.ts'
import type { BuildState } from './state.ts'

/** The person, as far as they have spoken beforehand or can be asked now. */
export interface User {
  /** Take the default answer to product questions. It grants no permission. */
  yes: boolean
  answers: string[]
  allow: string[]
  /** Left out when nobody is there. */
  choose?(question: Question): Promise<string>
  confirm?(question: string): Promise<boolean>
}

/** The build cannot go on until the user has answered. */
export class NeedsUser extends VibeError {
  constructor(
    message: string,
    readonly wanted: Partial<MakeResult>,
  ) {
    super('needs-input', message)
  }
}

/** The build has used what it was given. Going on takes a new word from the user. */
export class GaveUp extends VibeError {
  constructor(message: string) {
    super('failed', message)
  }
}

export interface BuildParts {
  settings: Settings
  machine: Machine
  engine: Engine | undefined
  run: Run
  user: User
  signal: AbortSignal
  workspace: string
}

/** One app on its way through the pipeline: what the steps work with. */
export class Build {
  readonly parts: BuildParts
  /** What the build holds until its very end. */
  readonly held = new DisposableStack()
  #bench: Workbench | undefined

  constructor(
    { settings, user, signal, onRun }: Session,
    parts: Pick<BuildParts, 'machine' | 'engine' | 'run' | 'workspace'>,
    readonly state: BuildState,
    /** Absent until the app has a name. */
    public folder?: AppFolder,
  ) {
    this.parts = { ...parts, settings, user, signal: AbortSignal.any([signal, parts.run.lost]) }
    onRun?.(parts.run.id)
  }

  get app(): AppFolder {
    return this.folder!
  }

  get plan(): Plan {
    return this.state.plan!
  }

  get id(): string {
    return this.state.id!
  }

  /** The folder with the code that the work starts from. */
  get startingPoint(): string {
    const { base, brief } = this.state
    return base && !base.isReadyMade ? this.app.path : blueprintDir(brief!.blueprint)
  }

  get around(): Surroundings {
    const { machine, run, signal } = this.parts
    return { machine, run, signal, artifacts: new Artifacts(run, this.app.artifacts) }
  }

  get bench(): Workbench {
    const earlier = this.state.base && { plan: this.state.base.plan, release: this.app.release }
    return (this.#bench ??= new Workbench(this.app.staging, this.around, earlier))
  }

  note(text: string): Promise<void> {
    return this.parts.run.emit({ type: 'note', text })
  }

  async approved(): Promise<string[]> {
    const now = (await listApprovals(this.parts.run)).filter(({ status }) => status === 'approved')
    return [...new Set([...(this.state.base?.approved ?? []), ...now.map(({ subject }) => subject)])]
  }

  /** The project file of an app that has not been delivered yet. */
  async draft(): Promise<Project> {
    const { request, plan = null } = this.state
    const ids = { id: this.id, runId: this.parts.run.id }
    return {
      format: PROJECT_FORMAT,
      ...ids,
      request,
      plan,
      approved: await this.approved(),
      version: null,
      versions: [],
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#bench?.[Symbol.asyncDispose]()
  }
}
