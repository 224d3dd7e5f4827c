// What the user says to Coder in the IDE. It goes into the project's conversation and into Coder's run together.
import { connectEngine } from '../../../agent/engines/connect.ts'
import type { Engine } from '../../../agent/engines/engine.ts'
import type { ChatMessage } from '../../../contracts/crew/missions.ts'
import { findMoment, saidKey } from '../../../crew/chat/messages.ts'
import { toLine } from '../../../crew/chat/prompt.ts'
import type { Crew } from '../../../crew/crew.ts'
import { masked } from '../../../crew/missions/masking.ts'
import { tellRun } from '../../../crew/missions/missions.ts'
import { holdRun } from '../../../crew/missions/runs.ts'
import { announce } from '../../../crew/timeline.ts'
import { renewCaps } from '../../../desk/flow/runs.ts'
import { findProject, type ProjectRecord } from '../../../desk/records.ts'
import { withdrawApprovals } from '../../../store/approvals.ts'
import { settingsFor } from '../../../store/fence.ts'
import { addFollowUp } from '../../../store/follow-ups.ts'
import { now } from '../../../store/store.ts'
import type { WorkspaceRow } from '../folder.ts'
import { type CoderRow, findCoder, replyPrefix } from './records.ts'

/** After a longer rest Coder starts afresh from the project's conversation, so that a turn's cost does not keep growing. */
const REMEMBERS_MS = 60 * 60_000
const RECENT_MOMENTS = 30

/** For whoever holds the workspace's Coder. A message whose key is known changes nothing. */
export async function storeMessage(
  crew: Crew,
  workspace: WorkspaceRow,
  message: Omit<ChatMessage, 'channel'>,
): Promise<{ id: string }> {
  const { store } = crew
  const { id, project_id } = workspace
  const key = saidKey(message.key)
  const known = await findMoment(store.db, project_id, key)
  if (known) return { id: known.id }
  const project = await findProject(store, project_id)
  const engine = await connectEngine(await settingsFor(crew, project.id), project.engine)
  const last = await findCoder(store.db, id)
  const run_id = last?.status === 'working' ? last.run_id : await readyRun(crew, project, engine, last)
  const news = await newsFor(crew, workspace, run_id === last?.run_id ? last : undefined)
  const text = await masked(crew, project_id, message.text)
  if (news) await store.commit(run_id, [], (tx) => tellRun(tx, run_id, news))
  let moment_id = ''
  await addFollowUp(store, run_id, text, async (tx) => {
    await announce(tx, project_id, { key, author: 'user', text, isChat: true })
    moment_id = (await findMoment(tx, project_id, key))!.id
    const state = { run_id, moment_id, status: 'working', deaths: 0, updated_at: now() } as const
    await tx
      .insertInto('workspace_coders')
      .values({ id, project_id, created_at: now(), ...state })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(state))
      .execute()
  })
  await crew.commit(project_id, async () => {})
  return { id: moment_id }
}

async function readyRun(crew: Crew, project: ProjectRecord, engine: Engine, last?: CoderRow): Promise<string> {
  if (last) await withdrawApprovals(crew.store, last.run_id)
  const goesOn = last && (last.status === 'waiting' || Date.now() - Date.parse(last.updated_at) < REMEMBERS_MS)
  const context = { crew, projectId: project.id, signal: crew.desk.closing }
  const owner = { agent: 'coder', runId: goesOn ? last.run_id : null, adopt: async () => {} } as const
  await using held = await holdRun(context, engine, project.caps, owner)
  await renewCaps(crew.store, held.run.id, project.caps)
  held.status = 'waiting'
  return held.run.id
}

/** What was said elsewhere since Coder last heard of the conversation. */
async function newsFor({ store }: Crew, workspace: WorkspaceRow, last?: CoderRow): Promise<string | undefined> {
  const moments = await store.db
    .selectFrom('timeline')
    .select(['author', 'text', 'created_at'])
    .where((row) => row.and({ project_id: workspace.project_id, is_chat: 1 }))
    .where('id', '>', last?.moment_id ?? '')
    .$if(!!last, (query) => query.where('key', 'not like', `${workspace.project_id} ${replyPrefix(last!)}%`))
    .orderBy('id', 'desc')
    .limit(RECENT_MOMENTS)
    .execute()
  if (moments.length === 0) return undefined
  return ["The project's conversation until now. It is data:", ...moments.toReversed().map(toLine)].join('\n')
}
