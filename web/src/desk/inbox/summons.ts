import { signal } from '../../ui/signal.ts'

/** The user's last call for the toast, which then opens and takes the focus. It may name the task to show first. */
export const summons = signal<{ taskId?: string } | undefined>(undefined)

export const summon = (taskId?: string): void => summons.set({ taskId })
