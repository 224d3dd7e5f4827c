import type { Settings } from './settings.ts'

/** The settings of work that someone other than the operator may have shaped. See docs/hosting/fence.md. */
export const fenced = (settings: Settings): Settings => ({ ...settings, isFenced: true })
