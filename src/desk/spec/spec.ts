import type { Site } from '../assignment.ts'

/** Refuses a text that names no acceptance criterion. Otherwise gives its lesser faults, such as a cited line that does not exist. */
export declare function checkSpec(site: Site, text: string): Promise<string[]>
/** Tells whether a spec expects a change to a path. */
export declare function scopeOf(text: string): (path: string) => boolean
