import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Settings } from '../../system/settings.ts'

export const hasS3 = ({ env }: Pick<Settings, 'env'>): boolean =>
  Object.entries(env).some(([name, value]) => value && name.startsWith('VIBEBOX_S3_'))

export const needsStorage = (settings: Settings): boolean =>
  Boolean(settings.databaseUrl) || hasS3(settings) || existsSync(join(settings.home, 'repository-drafts'))
