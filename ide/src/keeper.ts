export const KEEPER_PATH = '/services/vibebox/keeper'

/** Holds the layout and unsaved edits in the workspace's home, where any browser finds them. */
export interface Keeper {
  load(): Promise<[key: string, value: string][]>
  /** Null removes the key. */
  keep(key: string, value: string | null): Promise<void>
}
