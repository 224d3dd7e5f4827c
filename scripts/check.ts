import { INSTALL_DIR, readSettings } from '../src/system/settings.ts'
import { wrongImports } from './import-direction.ts'
import { linkKit } from './link-kit.ts'
import { runScript } from './script.ts'

const TOOLS = [
  'oxfmt --check',
  'oxlint --deny-warnings',
  'tsc -p tsconfig.json',
  'tsc -p web/tsconfig.json',
  'tsc -p web/worker/tsconfig.json',
  'tsc -p desktop/tsconfig.json',
  'tsc -p kit/tsconfig.json',
  'tsc -p kit/src/main/tsconfig.json',
  'tsc -p kit/src/libraries/tsconfig.json',
]

function report(name: string, passed: boolean, output: string): boolean {
  console.log(passed ? `ok      ${name}` : `FAILED  ${name}\n${output}`)
  return passed
}

await runScript(async () => {
  await linkKit(readSettings(process.env))
  const results = TOOLS.map((line) => {
    const argv = [process.execPath, '--bun', ...`node_modules/.bin/${line}`.split(' ')]
    const { success, stdout, stderr } = Bun.spawnSync(argv, { cwd: INSTALL_DIR })
    return report(line, success, `${stdout}${stderr}`)
  })
  const wrong = wrongImports(INSTALL_DIR)
  results.push(report('import direction', wrong.length === 0, wrong.join('\n')))
  return results.every(Boolean) ? 0 : 1
})
