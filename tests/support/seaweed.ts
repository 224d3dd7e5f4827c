import { join } from 'node:path'
import { findTestSeaweed } from '../../scripts/test-seaweed.ts'
import { remove } from '../../src/system/files.ts'
import { readSettings } from '../../src/system/settings.ts'
import { until } from './daemon.ts'
import { freePort } from './port.ts'
import { scratch } from './scratch.ts'

const program = findTestSeaweed(readSettings(process.env))
/** For `test.skipIf`. */
export const noSeaweed = !program
if (noSeaweed) {
  const why = 'There is no SeaweedFS here. "npm test" gets one from conda-forge where micromamba is installed.'
  if (process.env.CI === 'true') throw new Error(why)
  console.warn(`${why} The tests that need it are skipped.`)
}

/** For its first 15 seconds a new master may take one upload and fail the next. */
const PROBES = ['a', 'b', 'c']
const PARTS = ['master', 'volume', 'filer', 's3']
const [accessKeyId, secretAccessKey] = ['test-key', 'test-secret']

/** A real SeaweedFS on loopback, which checks signatures. With no peers it waits for no election; `mini` would listen beyond loopback. */
export async function startSeaweed() {
  const identity = {
    name: 'test',
    credentials: [{ accessKey: accessKeyId, secretKey: secretAccessKey }],
    actions: ['Admin'],
  }
  const folder = scratch({ 's3.json': JSON.stringify({ identities: [identity] }) })
  const flags = PARTS.flatMap((part) => [`${part}.port`, `${part}.port.grpc`])
  const free = new Set()
  while (free.size < flags.length) free.add(freePort())
  const ports = Object.fromEntries([...free].map((port, index) => [flags[index], port]))
  const options = {
    ...ports,
    dir: '.',
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    's3.config': 's3.json',
    's3.port.iceberg': 0,
    's3.localSocket': 's3.sock',
    'filer.localSocket': 'filer.sock',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 64,
    'volume.max': 16,
    filer: true,
    s3: true,
  }
  const log = Bun.file(join(folder, 'weed.log'))
  const argv = [program, 'server', ...Object.entries(options).map(([flag, value]) => `-${flag}=${value}`)]
  const server = Bun.spawn(['setpriv', '--pdeathsig=KILL', ...argv], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder },
    stdio: ['ignore', log, log],
  })
  const endpoint = `http://127.0.0.1:${ports['s3.port']}`
  return {
    endpoint,
    /** An administrator's first upload makes the bucket. */
    async newBucket() {
      const bucket = `test-${crypto.randomUUID()}`
      const s3 = new Bun.S3Client({ endpoint, bucket, accessKeyId, secretAccessKey, region: 'us-east-1', retry: 0 })
      await until(async () => {
        if (server.exitCode !== null) throw new Error(`SeaweedFS did not start:\n${await log.text()}`)
        return Promise.all(PROBES.map((key) => s3.write(key, 'x'))).catch(() => Bun.sleep(250))
      })
      await Promise.all(PROBES.map((key) => s3.delete(key)))
      const env = {
        VIBEBOX_S3_ENDPOINT: endpoint,
        VIBEBOX_S3_BUCKET: bucket,
        VIBEBOX_S3_ACCESS_KEY_ID: accessKeyId,
        VIBEBOX_S3_SECRET_ACCESS_KEY: secretAccessKey,
      }
      return { env, s3, keys: async () => ((await s3.list()).contents ?? []).map(({ key }) => key) }
    },
    async [Symbol.asyncDispose]() {
      server.kill('SIGKILL')
      await server.exited
      // No flag moves these.
      for (const part of PARTS) remove(`/tmp/seaweedfs-${part}-grpc-${ports[`${part}.port.grpc`]}.sock`)
    },
  }
}
