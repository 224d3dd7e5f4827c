// What an operator can allow in advance. sudo compares a command's words joined by spaces, so a caller could regroup
// the words of a long command line. The rule therefore names a script of root's, with one word from a fixed list.
import { digest } from '../../system/cache.ts'
import { APP_NEEDS, type Distribution, installCommands, type Need } from './packages.ts'

const UPDATE = 'update'
/** Never remove a package, and never ask about a configuration file: that question offers a root shell. */
const APT_LIMITS = '--no-remove -o Dpkg::Options::=--force-confold'

const uid = (): number => process.getuid!()
export const ruleFile = (): string => `/etc/sudoers.d/vibebox-${uid()}`
export const installerFile = (): string => `/etc/vibebox/install-${uid()}`

function commandByWord(needs: Need[], distribution: Distribution): [string, string][] {
  const isApt = distribution.manager === 'apt-get'
  const installs = needs
    .filter((need) => !(need === 'chromium' && distribution.chromiumIsSnap))
    .map((need): [string, string] => {
      const install = installCommands([need], distribution).at(-1)!.join(' ')
      return [need, isApt ? `${install} ${APT_LIMITS}` : install]
    })
  return isApt ? [[UPDATE, 'apt-get update'], ...installs] : installs
}

export function installerScript(distribution: Distribution): string {
  const cases = commandByWord(APP_NEEDS, distribution).map(([word, command]) => `  ${word}) run ${command} ;;\n`)
  return `#!/bin/sh
# Written by "vibebox appliance". Installs one entry of VibeBox's allowlist, with nothing of the caller's environment.
cd / || exit
run() { exec /usr/bin/env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive "$@" </dev/null; }
case $* in
${cases.join('')}esac
echo "That is not on VibeBox's allowlist." >&2
exit 2
`
}

export const authorisedCommands = (needs: Need[], distribution: Distribution): string[][] =>
  commandByWord(needs, distribution).map(([word]) => [installerFile(), word])

/** Does nothing. That sudo allows it shows that the rule in force is for today's allowlist. */
export const proofCommand = (distribution: Distribution): string[] => [
  '/usr/bin/true',
  `vibebox-${digest(installerScript(distribution))}`,
]

export function sudoRule(distribution: Distribution): string {
  const commands = [proofCommand(distribution), ...authorisedCommands(APP_NEEDS, distribution)]
  const rules = commands.map((argv) => `#${uid()} ALL = (root) NOPASSWD: ${argv.join(' ')}\n`)
  return `# Written by "vibebox appliance". The user with id ${uid()} may run exactly these with no password.\n${rules.join('')}`
}
