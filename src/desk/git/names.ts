import type { TaskRow } from '../records.ts'

const MAX_SLUG_CHARS = 40

/** `NUMBER-SLUG`, fit for a branch, a folder and a file. */
export function nameOf({ number, title }: Pick<TaskRow, 'number' | 'title'>): string {
  const plain = title.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase()
  const slug = (plain.match(/[a-z0-9]+/g) ?? ['task']).join('-').slice(0, MAX_SLUG_CHARS)
  return `${number}-${slug.replace(/-$/, '')}`
}

/** The first few of many, for a message. */
export function someOf(names: string[], most = 10): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '')
}
