import type { IdeHost } from '../../../src/contracts/hosting/ide-frame.ts'

export const { host } = frameElement as Element & { host: IdeHost }

export const darkSystem = matchMedia('(prefers-color-scheme: dark)')

/** The id of the theme that suits the page around the frame. */
export const theme = (): string => (host.look === 'system' ? (darkSystem.matches ? 'dark' : 'light') : host.look)

/** A phone has no room for two things side by side. */
export const isNarrow = (): boolean => innerWidth < 600
