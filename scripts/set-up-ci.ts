// Installs what the checks and both test runs share, so that they can then go side by side.
import { readSettings } from '../src/system/settings.ts'
import { linkKit } from './link-kit.ts'
import { runScript } from './script.ts'
import { armPackages, setUp, testPackages } from './set-up.ts'

await runScript(async () => {
  const settings = readSettings(process.env)
  await setUp(settings, [...(await testPackages(settings)), ...armPackages()])
  await linkKit(settings)
  return 0
})
