import { renameSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Gets one program of a conda-forge package that stands alone. Solving for it would bring a second git, and Perl. */
export async function fetchProgram(spec: string, name: string, target: string): Promise<void> {
  const prefix = join(dirname(target), 'prefix')
  await Bun.$`micromamba create -q -y --no-deps --always-copy -p ${prefix} -c conda-forge ${spec}`.quiet()
  renameSync(join(prefix, 'bin', name), join(target, name))
}
