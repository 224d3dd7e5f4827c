import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { Range } from '../../contracts/crew/monitor.ts'
import type { Offer } from '../tools/registry.ts'
import { check } from './check.ts'
import { readSeries } from './health.ts'
import { monitorsOf } from './records.ts'
import { describeHealth, percent } from './report.ts'

const SHOWN_POINTS = 60

export const healthTools: Offer = ({ crew, projectId }) => [
  defineTool({
    name: 'health',
    description: "The product's uptime, latency and incidents, and each monitor's last result.",
    input: z.object({
      range: Range.default('day'),
      checkNow: z.boolean().default(false).describe('Check every address first'),
      overTime: z.boolean().default(false).describe(`Add production's last ${SHOWN_POINTS} figures, step by step`),
    }),
    async run({ range, checkNow, overTime }, { signal }) {
      const monitors = checkNow ? await monitorsOf(crew.store.db, projectId) : []
      await Promise.all(monitors.filter(({ kind }) => kind === 'http').map(({ id }) => check(crew, id, signal)))
      const points = overTime ? (await readSeries(crew, projectId, range)).points : []
      const steps = points.flatMap(({ at, uptime, latencyMs }) =>
        uptime === null ? [] : `${at} ${percent(uptime)} up${latencyMs === null ? '' : `, ${latencyMs} ms`}`,
      )
      return [await describeHealth(crew, projectId, range), ...steps.slice(-SHOWN_POINTS)].join('\n')
    },
  }),
]
