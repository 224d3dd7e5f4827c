import { basename } from 'node:path'
import type { Scope } from '../contracts/permissions.ts'
import { commandsIn, type Words } from './commands.ts'

export interface Rule {
  /** The words that a command starts with. `*` stands for any part of one word, and `a|b` for either. */
  command: string
  action: 'allow' | 'ask' | 'deny'
}

/** The last rule that matches decides. A command that none matches is asked about. */
export type Policy = readonly Rule[]

export const ALLOW_ALL: Policy = [{ command: '*', action: 'allow' }]

export type Decision =
  | { action: 'allow' }
  | { action: 'deny'; command: string }
  /** The subjects are what remembering the approval would cover. */
  | { action: 'ask'; subjects: string[]; mayBeBanned: boolean }

const [COMMAND, LINE, EDIT] = ['command: ', 'line: ', 'edit: ']
/** Starts the subject of what no grant covers. */
export const ONCE = 'once: '
const WITH_SUBCOMMANDS = ['git', 'npm', 'pnpm', 'yarn', 'bun', 'cargo', 'go', 'pip', 'uv', 'make']
const NAMING_A_SCRIPT = ['run', 'run-script', 'exec', 'x', 'dlx']

/** This decides what to ask about. What a command can reach is decided by the sandbox. */
export function decide(policy: Policy, line: string): Decision {
  const commands = commandsIn(line).map((words) => ({ words, action: actionFor(policy, words, line) }))
  const denied = commands.find(({ action }) => action === 'deny')
  if (denied) return { action: 'deny', command: denied.words.map((word) => word ?? '…').join(' ') }
  const asked = commands.filter(({ action }) => action === 'ask').map(({ words }) => words)
  if (asked.length === 0) return { action: 'allow' }
  const bans = policy.filter(({ action }) => action === 'deny')
  const mayBeBanned = asked.some((words) => bans.some((ban) => matches(ban, words) === 'maybe'))
  const names = asked.map((words) => subcommandOf(policy, words))
  const subjects = mayBeBanned || names.includes(undefined) ? [lineSubject(line)] : names.map((name) => COMMAND + name)
  return { action: 'ask', subjects: [...new Set(subjects)], mayBeBanned }
}

export const lineSubject = (line: string): string => LINE + line.trim()
export const editSubject = (path: string): string => EDIT + path

/** A line is asked about once, under one subject that stands for those of all its parts. */
export const jointSubject = ([first, ...rest]: string[]): string =>
  [first, ...rest.map((subject) => subject.slice(COMMAND.length))].join(', ')

/** The grants that together cover a subject. None for one that cannot be remembered. */
export function grantsFor(subject: string): string[] {
  if (subject.startsWith(ONCE)) return []
  const { kind, names } = scopeOf(subject)
  return kind === 'commands' ? names.map((name) => COMMAND + name) : [subject]
}

export function scopeOf(subject: string): Scope {
  if (subject.startsWith(COMMAND)) return { kind: 'commands', names: subject.slice(COMMAND.length).split(', ') }
  if (subject.startsWith(LINE)) return { kind: 'line', names: [subject.slice(LINE.length)] }
  if (subject.startsWith(EDIT)) return { kind: 'file', names: [subject.slice(EDIT.length)] }
  return { kind: 'other', names: [subject] }
}

export function isGranted(subject: string, grants: readonly string[]): boolean {
  const needed = grantsFor(subject)
  return needed.length > 0 && needed.every((grant) => grants.includes(grant))
}

function actionFor(policy: Policy, words: Words, line: string): Rule['action'] {
  let doubt = false
  for (const rule of policy.toReversed()) {
    const match = matches(rule, words)
    if (match === 'yes') return doubt && rule.action === 'allow' ? 'ask' : rule.action
    // Otherwise one rule to ask about `git push` would have a question put for every `$((sum))` and `find -exec`.
    const isFarFetched = rule.action === 'ask' && words[0] === null && !isMentioned(rule, line)
    doubt ||= match === 'maybe' && rule.action !== 'allow' && !isFarFetched
  }
  return 'ask'
}

const patternsOf = ({ command }: Rule): string[] => command.trim().split(/\s+/)
const sourceOf = (pattern: string): string =>
  pattern
    .split('|')
    .map((choice) => choice.split('*').map(RegExp.escape).join('.*'))
    .join('|')
const fits = (pattern: string, word: string): boolean =>
  pattern.includes('*') ? new RegExp(`^(${sourceOf(pattern)})$`, 's').test(word) : pattern.split('|').includes(word)
const isMentioned = (rule: Rule, line: string): boolean =>
  new RegExp(`(?<!\\w)(${sourceOf(patternsOf(rule).at(-1)!)})(?!\\w)`).test(line)

function matches(rule: Rule, words: Words): 'yes' | 'no' | 'maybe' {
  if (rule.command.trim() === '*') return 'yes'
  const patterns = patternsOf(rule)
  const restricts = rule.action !== 'allow'
  for (const [index, pattern] of patterns.entries()) {
    const word = words[index]
    if (word === null) return 'maybe'
    if (word === undefined) return 'no'
    // A ban on `rm` covers `/bin/rm`, but leave to run `ls` does not cover `./ls`.
    if (fits(pattern, word) || (index === 0 && restricts && fits(pattern, basename(word)))) continue
    // Options can stand anywhere: `npm -w app publish`, `git push origin --force`.
    const isReordered = index > 0 && (word.startsWith('-') || pattern.startsWith('-'))
    const comesLater = (wanted: string): boolean =>
      words.slice(index).some((later) => later === null || fits(wanted, later))
    return restricts && isReordered && patterns.slice(index).every(comesLater) ? 'maybe' : 'no'
  }
  return 'yes'
}

/** A remembered approval covers a subcommand such as `git checkout` or `npm run dev`, if there is one, or else the line. */
function subcommandOf(policy: Policy, words: Words): string | undefined {
  const prefix = words.slice(0, NAMING_A_SCRIPT.includes(words[1] ?? '') ? 3 : 2)
  const plain = prefix.length > 1 && prefix.every((word) => word !== null && /^\w[\w:.-]*$/.test(word))
  // Remembering `git push` must not silence a rule to ask about `git push --force`.
  const isSingledOut = policy.some(
    (rule) => rule.action === 'ask' && patternsOf(rule).length > prefix.length && matches(rule, words) !== 'no',
  )
  return plain && !isSingledOut && WITH_SUBCOMMANDS.includes(prefix[0]!) ? prefix.join(' ') : undefined
}
