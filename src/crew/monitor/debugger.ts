import { existsSync } from 'node:fs'
import { z } from 'zod'
import { defineTool, type Tool, ToolError } from '../../agent/tool.ts'
import { storable } from '../../store/store.ts'
import { proposeRollback } from '../deploy/proposals.ts'
import { short } from '../deploy/records.ts'
import { maskOf } from '../missions/masking.ts'
import type { Specialist } from '../missions/specialist.ts'
import { requestReview, withdrawReviews } from '../reviews.ts'
import { type DebugMission, describeCase, openCase } from './case-file.ts'
import SYSTEM from './debugger.md' with { type: 'text' }
import { searchLog } from './digest.ts'
import { type Finding, NAME_CAUSE, nameCause } from './finding.ts'
import { inEnvironment } from './incidents.ts'
import { fixKey, withdrawProposals } from './proposals.ts'

const searchTool = (log: string): Tool =>
  defineTool({
    name: 'search_log',
    description: "Search the service's saved log. Gives the last 30 lines that match, each with its number.",
    input: z.object({
      text: z.string().max(500).describe('Plain text, in any case. Empty matches every line'),
      from: z.int().min(1).optional().describe('Give the first 30 from this line on instead'),
    }),
    run({ text, from }, { signal }) {
      if (!existsSync(log)) throw new ToolError('There is no saved log.')
      return searchLog(log, signal, text, from)
    },
  })

const quoted = (text: string): string => text.replace(/^/gm, '> ')

/** An indented block, which nothing in it can end. */
function evidenceOf({ logLines, code }: Finding): string {
  const lines = [
    ...logLines.map((line) => `log: ${line}`),
    ...code.map(({ path, line, quote }) => `${path}:${line}: ${quote}`),
  ]
  return `Evidence, which VibeBox has checked:\n\n${lines.join('\n').replace(/^/gm, '    ')}`
}

export const DEBUGGER: Specialist<DebugMission['input'], Finding> = {
  name: 'debugger',
  purpose:
    'Finds the cause of an outage or of a bug from logs, stack traces and recent commits, and proposes a fix or a rollback.',
  autonomy: 'Only reads. Coder starts on its fix, and a rollback begins, once you approve.',
  system: SYSTEM,
  tools: ['code', 'git', 'health', 'memory', 'skills'],

  async brief(context, mission) {
    const found = await openCase(context, mission)
    const prompt = await describeCase(context, mission, found)
    return { prompt, tools: [searchTool(found.log), nameCause(context, found)], finishWith: NAME_CAUSE }
  },

  async conclude(context, mission, { result: finding, key }) {
    const { crew, projectId } = context
    const mask = await maskOf(crew, projectId)
    const safe = (text: string): string => mask(storable(text))
    const { commit, fix, rollbackTo, code } = finding
    const blame = commit ? `The cause is in commit \`${short(commit.id)}\`.` : 'I found no commit at fault.'
    const grounds = safe(`${blame}\n\n${quoted(finding.cause)}\n\n${evidenceOf(finding)}`)
    const { environment } = await openCase(context, mission)
    // In turn with Monitor, so that a recovery cannot slip between the look at the incident and the proposals.
    const isOver = await inEnvironment(crew, projectId, environment, async () => {
      const { incident } = await openCase(context, mission)
      const subject = incident?.id ?? mission.id
      await crew.commit(projectId, async (tx) => {
        const proposal = {
          key: fixKey(subject) + key,
          kind: 'fix',
          author: 'debugger',
          title: safe(finding.title),
        } as const
        const summary = `${grounds}\n\nApproving gives this brief to Coder, whose commit then needs an approval of its own.`
        const review =
          fix &&
          (await requestReview(tx, projectId, {
            ...proposal,
            summary,
            content: safe(fix),
            data: { missionId: mission.id },
          }))
        await withdrawReviews(tx, projectId, fixKey(subject), review ? review.id : undefined)
        if (!incident) return
        await tx
          .updateTable('incidents')
          .set({ cause: safe(finding.cause), commit_id: commit?.id ?? null })
          .where('id', '=', incident.id)
          .execute()
        if (!rollbackTo || incident.ended_at) await withdrawProposals(tx, incident, !incident.ended_at)
      })
      if (rollbackTo && !incident?.ended_at)
        await proposeRollback(crew, {
          key: `${subject} ${key}`,
          projectId,
          environment,
          author: 'debugger',
          commit: rollbackTo,
          reason: grounds,
          missionId: mission.id,
        })
      return Boolean(incident?.ended_at)
    })
    const offers = [rollbackTo && `rolling back to \`${short(rollbackTo)}\``, fix && 'a fix'].filter(Boolean)
    const where = code.map(({ path, line }) => `\`${path}:${line}\``).join(', ')
    const next = isOver
      ? 'It has recovered meanwhile, so I propose nothing.'
      : offers.length > 0
        ? `I propose ${offers.join(', and ')}. Decide in Reviews${fix ? ', or say "fix it"' : ''}.`
        : 'I propose neither a fix nor a rollback.'
    // The log's own lines stay out of the chat, since a visitor can write them.
    return [`${blame}${where && ` See ${where}.`}`, quoted(finding.cause), next].join('\n\n')
  },
}
