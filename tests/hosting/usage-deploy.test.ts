import { expect, spyOn, test } from 'bun:test'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { addUsage } from '../../src/store/meter.ts'
import { listFiles } from '../../src/system/files.ts'
import { INSTALL_DIR, readSettings } from '../../src/system/settings.ts'
import { noNamespaces } from '../support/confined.ts'
import { openCrew } from '../support/crew.ts'
import { clientOf } from '../support/daemon.ts'
import { scratch } from '../support/scratch.ts'

const read = (path) => readFileSync(join(INSTALL_DIR, path), 'utf8')
const namesIn = (text) => new Set(text.match(/\bVIBEBOX_[A-Z\d_]*[A-Z\d]\b/g))
const TOKEN = 'made-up-metrics-token-0123456789'

test.skipIf(noNamespaces)(
  'readiness names only what fails and asks seldom, and metrics take their own token',
  async () => {
    const bin = scratch({
      calls: '',
      bwrap: `#!/bin/sh\necho >> "\${0%/*}/calls"\n[ -e "\${0%/*}/allowed" ] && exec ${Bun.which('bwrap')} "$@"\necho No namespaces; exit 1\n`,
    })
    chmodSync(join(bin, 'bwrap'), 0o755)
    let hasBucket = false
    using s3 = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      fetch: () =>
        hasBucket
          ? new Response('<ListBucketResult></ListBucketResult>')
          : new Response('<Error><Code>NoSuchBucket</Code></Error>', { status: 404 }),
    })
    const storage = { ENDPOINT: s3.url.origin, BUCKET: 'bucket', ACCESS_KEY_ID: 'key', SECRET_ACCESS_KEY: 'secret' }
    await using rig = await openCrew({
      PATH: `${bin}:${process.env.PATH}`,
      VIBEBOX_METRICS_TOKEN: TOKEN,
      ...Object.fromEntries(Object.entries(storage).map(([name, value]) => [`VIBEBOX_S3_${name}`, value])),
    })
    let clockMs = performance.now()
    using _clock = spyOn(performance, 'now').mockImplementation(() => clockMs)
    using log = spyOn(console, 'error').mockImplementation(() => {})
    const [stranger, scraper] = ['', TOKEN].map((token) => clientOf({ url: rig.url, token }))
    const ready = () => stranger.api('GET /readyz').then(({ status, body }) => [status, body])

    expect(await ready()).toEqual([503, { status: 'unready', failing: ['sandbox', 'storage'] }])
    expect(log.mock.calls.join()).toContain('No namespaces')
    await Bun.write(join(bin, 'allowed'), '')
    ;[hasBucket, clockMs] = [true, clockMs + 1001]
    for (const answer of await Promise.all([ready(), ready(), ready()]))
      expect(answer).toEqual([200, { status: 'ready', failing: [] }])
    clockMs += 5000
    rig.hosting.isDraining = true
    expect(await ready()).toEqual([503, { status: 'unready', failing: ['draining'] }])
    expect(readFileSync(join(bin, 'calls'), 'utf8')).toBe('\n\n')

    expect([(await stranger.api('GET /metrics')).status, (await scraper.api('GET /api/projects')).status]).toEqual([
      401, 401,
    ])
    expect((await rig.api('GET /metrics')).status).toBe(200)
    await addUsage(rig.crew.store.db, { userId: 'operator', projectId: rig.project }, { output_tokens: 7 }, 'model')
    await rig.must(`GET /api/projects/${rig.project}`)
    const { body } = await scraper.api('GET /metrics')
    expect(body.split('\n')).toEqual(
      expect.arrayContaining([
        'vibebox_check_failing{check="draining"} 1',
        'vibebox_tokens_total{kind="output"} 7',
        'vibebox_queue_jobs{queue="chat",state="due"} 0',
        'vibebox_workspaces_awake 0',
        'vibebox_runs{status="running"} 0',
        'vibebox_request_seconds_count{route="GET /api/projects/:id",status="2xx"} 1',
      ]),
    )
    expect(body).not.toContain(rig.project)
    expect(() => readSettings({ VIBEBOX_METRICS_TOKEN: 'short' })).toThrow('24 characters')
  },
)

test('the compose file and the image set only variables that VibeBox reads, and the manual lists them all', () => {
  const sources = listFiles(join(INSTALL_DIR, 'src'), 'src/').map(read).join('\n')
  const ofS3 = read('src/hosting/storage/s3.ts')
    .match(/(?<=')[A-Z_]+(?=')/g)
    .map((name) => `VIBEBOX_S3_${name}`)
  const known = namesIn(sources).union(new Set(ofS3))
  const { services } = Bun.YAML.parse(read('compose.yaml'))
  const nodes = Object.values(services).filter(({ build }) => build)
  const given = namesIn(
    JSON.stringify(nodes.map(({ environment, command }) => [environment, command])) + read('Dockerfile'),
  )
  expect(given.size).toBeGreaterThan(10)
  expect([...given.difference(known)]).toEqual([])
  expect([...given.difference(namesIn(read('docs/hosting/deploy.md')))]).toEqual([])

  expect(nodes.map(({ environment }) => environment.VIBEBOX_NODE)).toEqual(['a', 'b'])
  for (const { environment, stop_grace_period: grace } of nodes) {
    const { drainMs } = readSettings({ VIBEBOX_DRAIN_SECONDS: environment.VIBEBOX_DRAIN_SECONDS })
    expect(parseInt(grace) * 1000).toBeGreaterThan(drainMs)
  }
})
