import type { Running } from '../../contracts/crew/deploy.ts'
import { settingsFor } from '../../store/fence.ts'
import { fetchFor } from '../../system/network/fence.ts'
import { FencedOff } from '../../system/network/hosts.ts'
import { readStart } from '../body.ts'
import { findCommit } from '../forge/code.ts'
import { listRows, short } from './records.ts'
import type { Place } from './target.ts'

const TIMEOUT_MS = 10_000
const MAX_BYTES = 64_000
const MAX_GUESSES = 5

/** The commit that a text names. Of ids that the repository does not know, only a whole one counts. */
async function commitIn({ crew, projectId, environment }: Place, text: string): Promise<string | undefined> {
  const guesses = [...new Set(text.toLowerCase().match(/(?<![\da-fh-z])[\da-f]{7,64}(?![\da-z])/g))]
  const deployed = await listRows(crew.store.db, projectId, { environment, limit: 20 })
  for (const guess of guesses.slice(0, MAX_GUESSES)) {
    const found =
      deployed.find((row) => row.commit_id.startsWith(guess))?.commit_id ??
      (await findCommit(crew, projectId, guess))?.id
    if (found) return found
  }
  return guesses.find(({ length }) => length === 40)
}

export async function readVersion(place: Place, source: string, text: string): Promise<Running> {
  const commit = await commitIn(place, text)
  return { commit, detail: `${source} names ${commit ? short(commit) : 'no commit'}.` }
}

export async function askVersion(place: Place, url: string): Promise<Running> {
  const send = fetchFor(await settingsFor(place.crew, place.projectId))
  let text: string
  try {
    const signal = AbortSignal.any([place.signal, AbortSignal.timeout(TIMEOUT_MS)])
    const response = await send(url, { signal, keepalive: false, headers: { 'cache-control': 'no-cache' } })
    if (!response.ok) {
      await response.body?.cancel()
      return { detail: `The version address answered ${response.status}.` }
    }
    text = await readStart(response, MAX_BYTES)
  } catch (error) {
    place.signal.throwIfAborted()
    if (error instanceof FencedOff) return { detail: error.message }
    return { isRunning: false, detail: 'The version address did not answer.' }
  }
  return { isRunning: true, ...(await readVersion(place, 'The version address', text)) }
}
