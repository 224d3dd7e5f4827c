// Between a stored target and the form that edits it.
import type { z } from 'zod'
import type { Environment } from '../../../../src/contracts/crew/core.ts'
import type { Target, TargetChange, Targets } from '../../../../src/contracts/crew/deploy.ts'
import { linesOf } from '../../ui/format.ts'
import type { Commands } from './commands.tsx'

export type Values = Commands & Pick<Target, 'kind' | 'url' | 'versionUrl'> & { application: string }

export function valuesOf(targets: Targets, environment: Environment): Values {
  const target = targets[environment]
  const commands = target?.kind === 'commands' ? target : undefined
  return {
    kind: targets.coolifyUrl ? 'coolify' : 'commands',
    url: '',
    versionUrl: '',
    application: '',
    deployCommand: '',
    logsCommand: '',
    versionCommand: '',
    maxMinutes: 15,
    // What the form has no field for goes back as it came.
    ...target,
    isConfined: commands?.isConfined ?? environment === 'staging',
    hosts: commands?.hosts.join('\n') ?? '',
    folders: commands?.folders.join('\n') ?? '',
    variables: targets.secretNames[environment].map((name) => ({ name, value: '', isSaved: true })),
  }
}

export function changeOf(
  { variables, hosts, folders, ...target }: Values,
  savedNames: string[],
): z.input<typeof TargetChange> {
  const removed = savedNames.filter((name) => !variables.some((variable) => variable.name === name))
  const typed = variables.filter(({ value }) => value !== '')
  return {
    target: { ...target, hosts: linesOf(hosts), folders: linesOf(folders) },
    secrets: Object.fromEntries([
      ...removed.map((name) => [name, null]),
      ...typed.map(({ name, value }) => [name, value]),
    ]),
  }
}
