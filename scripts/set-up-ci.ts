// Installs what the checks and both test runs share, so that they can then go side by side.
import { readSettings } from '../src/system/settings.ts'
import { linkKit } from './link-kit.ts'
import { runScript } from './script.ts'
import { armPackages, setUp, testPackages } from './set-up.ts'
import { prepareIde } from './test-ide.ts'

await runScript(async () => {
  const settings = readSettings(process.env)
  const packages = [...(await testPackages(settings)), ...armPackages()]
  await Promise.all([setUp(settings, packages), prepareIde(settings)])
  await linkKit(settings)
  return 0
})
