import type { TaskRow } from '../records.ts'

const MAX_SLUG_CHARS = 40

export function slugOf(title: string, fallback: string): string {
  const plain = title.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase()
  return (plain.match(/[a-z0-9]+/g) ?? [fallback]).join('-').slice(0, MAX_SLUG_CHARS).replace(/-$/, '')
}

/** `NUMBER-SLUG`, fit for a branch, a folder and a file. */
export function nameOf({ number, title }: Pick<TaskRow, 'number' | 'title'>): string {
  return `${number}-${slugOf(title, 'task')}`
}

/** The first few of many, for a message. */
export function someOf(names: string[], most = 10): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '')
}
