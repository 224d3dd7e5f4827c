import { Command, CommanderError, Option } from 'commander'
import { version } from '../../package.json'
import { explain, VibeError } from '../contracts/errors.ts'
import { answerError } from './output.ts'

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]

function positive(value: string): number {
  const number = Number(value)
  if (number > 0 && Number.isFinite(number)) return number
  throw new VibeError('usage', `"${value}" is not a number above zero.`)
}

function port(value: string): number {
  if (/^\d+$/.test(value) && Number(value) < 2 ** 16) return Number(value)
  throw new VibeError('usage', `"${value}" is not a port. Give a whole number from 0 to 65535.`)
}

const program = new Command('vibebox')
  .description('A workshop in which AI builds software, and nothing counts as done without evidence.')
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: () => {} })

// Each command loads its own code, so that none pays for the others at start-up.
const command = (usage: string, description: string): Command =>
  program.command(usage).description(description).option('--json', 'print one JSON object on standard output')

const withCaps = (spending: Command): Command =>
  spending
    .option('--max-cost <dollars>', 'stop when the model has cost this much', positive)
    .option('--max-steps <count>', 'stop after this many model requests', positive)

const withConsent = (working: Command): Command =>
  working
    .option('--allow <permission>', 'grant a permission that VibeBox would ask for; repeatable', collect)
    .option('--careful', 'ask before installing anything')

const formatOption = (flag: string, description: string): Option =>
  new Option(`${flag} <format>`, description).choices(['run', 'deb', 'appimage'])
const archOption = (): Option =>
  new Option('--arch <arch>', "the processor to package for (default: this machine's)").choices(['x64', 'arm64'])

const building = (usage: string, description: string): Command =>
  withCaps(withConsent(command(usage, description)))
    .option('--yes', 'take the default answer to questions about the app; grants no permission')
    .option('--answer <text>', 'answer the next question about the app; repeatable', collect)
    .addOption(formatOption('--package', 'also make one file of the finished app'))
    .addOption(archOption())

command('start', 'start VibeBox and open it in the browser; "vibebox" alone does this')
  .option('--no-open', 'only print the address')
  .action(async (options) => (await import('./start.ts')).startCommand(options))

command('desktop [flags...]', 'open VibeBox as a desktop app, with a tray; flags after -- go to Electron')
  .option('--mini', 'open the mini window')
  .action(async (flags, options) => (await import('./desktop.ts')).desktopCommand(flags, options))

command('status', 'say whether VibeBox is running').action(async (options) =>
  (await import('./start.ts')).statusCommand(options),
)

command('stop', 'end what "vibebox" started; builds go on at the next start').action(async (options) =>
  (await import('./start.ts')).stopCommand(options),
)

command('serve', 'run the daemon in the foreground, and open nothing')
  .option('--port <number>', 'the port to listen on; 0 takes any (default: the last one used)', port)
  .action(async (options) => (await import('./serve.ts')).serveCommand(options))

building('make <request>', 'turn a sentence into a tested desktop app')
  .option('--workspace <dir>', 'where to put the app (default: ~/VibeBox)')
  .option('--blueprint <name>', 'start from this blueprint, whatever it lacks')
  .option('--attach <file>', 'add a sketch or a sample file; repeatable', collect)
  .action(async (request, options) => (await import('./make.ts')).makeCommand(request, options))

building('change <app> <request>', 'change an app, keeping its data and its earlier versions')
  .option('--attach <file>', 'add a sketch or a sample file; repeatable', collect)
  .action(async (app, request, options) => (await import('./make.ts')).changeCommand(app, request, options))

command('undo <app>', 'go back to the version before the last change')
  .option('--to <version>', 'go to this version instead', positive)
  .action(async (app, options) => (await import('./make.ts')).undoCommand(app, options))

command('history <app>', "list an app's versions").action(async (app, options) =>
  (await import('./apps.ts')).historyCommand(app, options),
)

command('remove <app>', 'move an app to the bin')
  .option('--for-good', 'delete an app that is in the bin; its data stays')
  .action(async (app, options) => (await import('./apps.ts')).removeCommand(app, options))

command('restore <app>', 'bring a removed app back').action(async (app, options) =>
  (await import('./apps.ts')).restoreCommand(app, options),
)

building('resume <app>', 'go on with an app that was cut short, waits for you, or failed').action(
  async (app, options) => (await import('./make.ts')).resumeCommand(app, options),
)

withConsent(command('check <app>', 'put an app, as it stands, through every gate again')).action(async (app, options) =>
  (await import('./make.ts')).checkCommand(app, options),
)

command('open <app>', 'start an app').action(async (app, options) =>
  (await import('./apps.ts')).openCommand(app, options),
)

command('package <app>', 'make one file of an app, for a Linux machine that has no VibeBox')
  .addOption(formatOption('--format', 'the kind of file').default('run'))
  .addOption(archOption())
  .option('--with-data', 'include what you have entered in the app')
  .option('--out <file>', "where to write it (default: among the app's artifacts)")
  .option('--careful', 'ask before installing anything')
  .action(async (app, options) => (await import('./package.ts')).packageCommand(app, options))

command(
  'connect [model]',
  'save the AI model to use, as PROVIDER/MODEL; the key is asked for, or read from standard input',
)
  .option('--base-url <address>', 'where the service is, if not at its usual address')
  .option('--forget', 'remove the saved model and its key')
  .action(async (model, options) => (await import('./connect.ts')).connectCommand(model, options))

command('doctor', 'check that this machine can make apps')
  .option('--fix', 'install what is missing')
  .option('--careful', 'ask before installing anything')
  .option('--workspace <dir>', 'the folder that apps will be made in')
  .action(async (options) => (await import('./doctor.ts')).doctorCommand(options))

command(
  'appliance',
  'set this machine up as a box that makes apps: menu entry, start at boot, installs with no password',
)
  .option('--remove', 'undo that')
  .option('--careful', 'ask before changing anything')
  .action(async (options) => (await import('./appliance.ts')).applianceCommand(options))

withCaps(command('run <prompt>', 'have the agent do one job in a folder'))
  .option('--cwd <dir>', 'the folder to work in (default: the current one)')
  .option('--allow <command>', 'let the agent run commands that start with these words; repeatable', collect)
  .action(async (prompt, options) => (await import('./run.ts')).runCommand(prompt, options))

try {
  const args = process.argv.slice(2)
  await program.parseAsync(args.every((arg) => arg === '--json') ? ['start', ...args] : args, { from: 'user' })
} catch (error) {
  const options = { json: process.argv.includes('--json') }
  if (!(error instanceof CommanderError)) answerError(options, explain(error))
  else if (error.code === 'commander.help') process.exitCode = error.exitCode && 2
  else if (error.code === 'commander.excessArguments')
    answerError(
      options,
      new VibeError('usage', 'There are too many words here. Put a request of several words in quotes.'),
    )
  else if (error.exitCode !== 0)
    answerError(options, new VibeError('usage', `${error.message.replace(/^error: /, '')}\nSee: vibebox --help`))
}
