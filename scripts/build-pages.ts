// Builds the web app into the cache folder, so that its first visitor need not wait.
import { loadBundle } from '../src/server/bundle.ts'
import { readSettings } from '../src/system/settings.ts'
import { runScript } from './script.ts'

await runScript(() => loadBundle(readSettings(process.env).cacheDir).then(() => 0))
