// What is typed into a task's dialog outlives a reload, until it is saved or discarded. Images do not.
import type { Draft } from './draft.ts'

/** `owner` is the id of the task that is edited, of the conversation that is continued, or else of the project. */
const keyOf = (owner: string): string => `vibebox.task.${owner}`

export const keptFor = (owner: string): Partial<Draft> | undefined =>
  JSON.parse(sessionStorage.getItem(keyOf(owner)) ?? 'null') ?? undefined

export const forget = (owner: string): void => sessionStorage.removeItem(keyOf(owner))

/** Only the fields that were touched, so that what changed elsewhere meanwhile stays. */
export function keep(owner: string, { images: _images, ...part }: Partial<Draft>): void {
  sessionStorage.setItem(keyOf(owner), JSON.stringify({ ...keptFor(owner), ...part }))
}
