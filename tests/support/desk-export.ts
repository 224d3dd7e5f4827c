import { DEFAULT_PROJECT_SETTINGS } from '../../src/contracts/projects.ts'

export const daysAgo = (days: number) => new Date(Date.now() - days * 24 * 3600_000).toISOString()

/** The export of one new project, whose tasks differ from a plain one as given. Importing it fills a board quickly. */
export function exportOf(folder: string, changes: object[], name = 'Imported') {
  const [id, repositoryId, at] = [Bun.randomUUIDv7(), Bun.randomUUIDv7(), daysAgo(0)]
  const tasks = changes.map((change, index) => ({
    id: Bun.randomUUIDv7(),
    number: index + 1,
    title: `Task ${index + 1}`,
    description: '',
    priority: 'normal',
    labels: [] as string[],
    dependsOn: [] as string[],
    mode: 'spec',
    engine: null,
    repositoryId,
    baseBranch: null,
    stage: 'todo',
    position: index,
    status: 'todo',
    note: '',
    branch: null,
    claudeSession: null,
    verdict: null,
    pullRequest: null,
    createdAt: at,
    updatedAt: at,
    closedAt: null,
    images: [],
    specs: [],
    comments: [],
    runs: [],
    ...change,
  }))
  const commands = { setupCommand: '', checks: [], devCommand: '' }
  const repository = { id: repositoryId, folder, baseBranch: 'main', packageFolder: '', copyFiles: [], ...commands }
  const project = {
    ...DEFAULT_PROJECT_SETTINGS,
    id,
    name,
    createdAt: at,
    lastNumber: tasks.length,
    repositories: [repository],
    tasks,
  }
  return { format: 'vibebox-desk', version: 1, projects: [project] }
}

/** A spec of an export, approved as it reads. */
export function approvedSpec(text: string) {
  const hash = Bun.CryptoHasher.hash('sha256', text, 'hex')
  return { text, hash, author: 'agent', problems: [], approvedAt: daysAgo(0), createdAt: daysAgo(0) }
}
