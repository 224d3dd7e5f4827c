// The two ways in which a managed repository begins. Neither stores anything.
import { MAX_CLONE_BYTES } from '../../../contracts/desk-limits.ts'
import { refusal } from '../../../contracts/errors.ts'
import type { GiteaSource } from '../../../contracts/hosting/storage.ts'
import { asAuthor } from '../../../desk/git/author.ts'
import { slugOf } from '../../../desk/git/names.ts'
import { now } from '../../../store/store.ts'
import { checkAddress } from '../../../system/network/fence.ts'
import type { Settings } from '../../../system/settings.ts'
import type { Crew } from '../../crew.ts'
import { Gitea } from '../gitea/client.ts'
import { overGit, type Remote } from '../gitea/remote.ts'
import { addressOf, type GiteaRepository, requireUsable } from '../gitea/trial.ts'
import type { Link } from '../place.ts'
import { newLink } from '../set-up.ts'
import { detach, type Draft, fillFrom, markFetched, newDraft, tooLarge } from './draft.ts'
import { standsInFor } from './missing.ts'
import { OPERATORS_OWN, providedGitea } from './provided.ts'
import { noteAddition } from './unfinished.ts'

const FIRST_BRANCH = 'main'

export interface Plan {
  crew: Crew
  projectId: string
  /** Fenced as the project is, or will be. */
  settings: Settings
  /** The repository's. */
  id: string
}

export interface Start {
  draft: Draft
  name: string
  branch: string
  remote?: Remote
}

function connected(plan: Plan, start: Start, gitea: Gitea, link: Link): Remote {
  const repository = { id: plan.id, folder: start.name, baseBranch: start.branch } as Remote['repository']
  return { ...plan, repository, repo: start.draft.repo, isProduct: false, link, gitea, api: `/repos/${link.name}` }
}

export async function startFromGitea(plan: Plan, source: GiteaSource): Promise<Start> {
  const { crew, projectId, id } = plan
  await checkAddress(plan.settings, source.url)
  const gitea = new Gitea(addressOf(source.url), source.token, crew.desk.closing, plan.settings)
  const found = await requireUsable(gitea, source.name)
  if (found.empty) throw refusal(`${found.full_name} has no commit yet. Push a first one.`)
  if (found.size * 1024 > MAX_CLONE_BYTES) throw tooLarge(found.full_name)
  const link = {
    ...(await newLink(projectId, id, gitea, found.full_name)),
    ...(source.importsIssues && { old_issues: 0, issues_since: null }),
  }
  const draft = await newDraft(plan.settings, id, found.object_format_name)
  noteAddition(crew, id, { projectId })
  const start = { draft, name: found.full_name.split('/')[1]!, branch: found.default_branch }
  const remote = connected(plan, start, gitea, link)
  await fillFrom(remote)
  return { ...start, remote }
}

export async function startEmpty(plan: Plan, title: string): Promise<Start> {
  const { crew, projectId, id } = plan
  const provided = providedGitea(crew.settings)
  const owner = !provided && (await standsInFor(crew, projectId))
  if (owner) throw refusal(`Its code would belong on node ${owner}, which is away. Try again when that is back.`)
  const start = { draft: await newDraft(plan.settings, id), name: slugOf(title, 'code'), branch: FIRST_BRANCH }
  const { repo } = start.draft
  const git = await asAuthor(crew.desk, repo.git)
  const readme = await git.text(['hash-object', '-w', '--stdin'], { input: `# ${title}\n` })
  const tree = await git.text(['mktree'], { input: `100644 blob ${readme}\tREADME.md\n` })
  await git.bytes(['update-ref', `refs/heads/${FIRST_BRANCH}`, await git.commit(tree, [], 'Start')])
  await detach(repo, FIRST_BRANCH)
  noteAddition(crew, id, { projectId })
  if (!provided) return start

  const gitea = new Gitea(provided.url, provided.token, crew.desk.closing, OPERATORS_OWN)
  const { login } = await gitea.call<{ login: string }>('GET /user')
  const name = `${start.name}-${id}`
  noteAddition(crew, id, { projectId, provided: `${login}/${name}` })
  const made = await gitea.call<GiteaRepository>('POST /user/repos', {
    name,
    private: true,
    default_branch: FIRST_BRANCH,
  })
  const link = { ...(await newLink(projectId, id, gitea, made.full_name)), provided_at: now() }
  const remote = connected(plan, start, gitea, link)
  await overGit(remote, (admitted, address) => admitted.bytes(['push', '--', address, `refs/heads/${FIRST_BRANCH}`]))
  await markFetched(remote)
  // Gitea notices the push a moment later, and until then takes the repository for empty.
  for (let tries = 0; tries < 100 && (await gitea.call<GiteaRepository>(`GET ${remote.api}`)).empty; tries++)
    await Bun.sleep(100)
  return { ...start, remote }
}
