import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { digest, publish, stamp } from '../../system/cache.ts'
import { DEFAULT_APP } from './assemble.ts'
import { concatenate, kilobytesIn, PLAIN_MODES } from './contents.ts'
import { type Format, type Packing, runTool } from './format.ts'
import { shareScript } from './share-script.ts'

const ARCHIVE = 'runtime.tar.gz'

/** gzip, because every Linux can unpack it. The archive names no user. */
function archive(packing: Packing, folder: string, file: string): Promise<void> {
  const anonymous = ['--owner=0', '--group=0', '--numeric-owner', `--mode=${PLAIN_MODES}`]
  return runTool(
    packing,
    'tar',
    '-I',
    'gzip -4',
    '-cf',
    file,
    ...anonymous,
    `--exclude=${DEFAULT_APP}`,
    '-C',
    folder,
    '.',
  )
}

/** Compressing the runtime is nearly all of the work, so it is done once for all apps. */
async function packedRuntime(packing: Packing): Promise<string> {
  const { folder, kind } = packing.runtime
  const program = join(folder, kind === 'electron' ? 'electron' : 'bun')
  const packed = join(packing.settings.cacheDir, `packed-${digest(stamp(program))}`)
  const isWhole = (place: string): boolean => existsSync(join(place, ARCHIVE))
  async function fill(made: string): Promise<void> {
    // A build that links to the runtime meanwhile would make tar fail, as if the file had changed.
    const copy = join(packing.work, 'runtime')
    await runTool(packing, 'cp', '-R', folder, copy)
    await archive(packing, copy, join(made, ARCHIVE))
  }
  if (!isWhole(packed)) await publish(packed, isWhole, fill)
  return join(packed, ARCHIVE)
}

/** A shell script, followed by two archives: the app, then the runtime. */
export const share: Format = {
  extension: '.run',
  async build(packing) {
    const { app, runtime, contents, withData, work } = packing
    const parts = [join(work, 'app.tar.gz'), await packedRuntime(packing)] as const
    await archive(packing, contents, parts[0])
    const script = shareScript({
      app,
      arch: runtime.arch,
      withData,
      madeAt: Date.now(),
      appBytes: Bun.file(parts[0]).size,
      runtimeBytes: Bun.file(parts[1]).size,
      unpackedKb: await kilobytesIn(contents, runtime.folder),
    })
    await concatenate(packing, script, [...parts])
  },
  trial: () => ({ unpack: '"$file" --no-start', start: '"$file"' }),
  howToUse:
    'On the other computer, right-click the file, open Properties and allow it to run as a program. Then double-click it, or right-click it and choose Run. The app opens, and from then on it is in the menu.',
}
