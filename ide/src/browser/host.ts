import type { IdeHost } from '../../../src/contracts/hosting/ide-frame.ts'

export const { host } = frameElement as Element & { host: IdeHost }
