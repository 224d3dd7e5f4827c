import { refusal } from '../../contracts/errors.ts'
import { isKnownDead } from '../../system/identity.ts'
import { type Entry, type Roll, type Self, stateOf } from './roll.ts'

const LOOK_EVERY_MS = 200

const hasEnded = (entry: Entry): boolean => ['stopped', 'away'].includes(stateOf(entry)) || isKnownDead(entry.identity)

/** A node that was killed looks alive for a while, so only a heartbeat that goes on is reason to refuse. */
export async function join(roll: Roll, me: Self): Promise<void> {
  const first = await roll.read()
  for (let entries = first; ; entries = await roll.read()) {
    const clashes = entries.filter((entry) => (entry.name === me.name || entry.proof !== me.proof) && !hasEnded(entry))
    const live = clashes.find(({ name, seen_at }) => seen_at !== first.find((entry) => entry.name === name)?.seen_at)
    if (live?.name === me.name)
      throw refusal(`A node named ${me.name} is running already, at ${live.url}. Give each its own VIBEBOX_NODE.`)
    if (live) throw refusal(`Node ${live.name} uses this database too. Give every node the same VIBEBOX_SECRET.`)
    if (clashes.length === 0 && (await roll.join(entries.find(({ name }) => name === me.name)?.process))) return
    await Bun.sleep(LOOK_EVERY_MS)
  }
}
