import { CommanderError } from 'commander'
import { explain, VibeError } from '../contracts/errors.ts'
import { parseHost, parseOrigin, parsePort } from '../system/reach.ts'
import { declareAccess } from './commands/access.ts'
import { declareAccounts } from './commands/accounts.ts'
import { declareCrew } from './commands/crew.ts'
import { declareDesk } from './commands/desk.ts'
import { declareIde } from './commands/ide.ts'
import { declareMake } from './commands/make.ts'
import { declareNodes } from './commands/nodes.ts'
import { declarePhone } from './commands/phone.ts'
import { collect, command, program, withCaps } from './commands/program.ts'
import { declareUsage } from './commands/usage.ts'
import { answerError } from './output.ts'

program.commandsGroup('Running it:')
command('start', 'start VibeBox and open it in the browser; "vibebox" alone does this')
  .option('--no-open', 'only print the address')
  .action(async (options) => (await import('./start.ts')).startCommand(options))

command('demo', 'try Desk and Crew on a sample shop, with recorded replies and no key')
  .option('--no-open', 'only print the address')
  .option('--play', 'take both stories in the terminal, with no page')
  .action(async (options) => (await import('./demo.ts')).demoCommand(options))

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
  .option('--port <number>', 'the port to listen on; 0 takes any (default: the last one used)', (value) =>
    parsePort(value, '--port'),
  )
  .option('--host <address>', 'the IP address to listen on; any but 127.0.0.1 turns accounts on', (value) =>
    parseHost(value, '--host'),
  )
  .option('--url <address>', 'where people reach it, such as https://box.example.com; turns accounts on', (value) =>
    parseOrigin(value, '--url'),
  )
  .action(async (options) => (await import('./serve.ts')).serveCommand(options))

program.commandsGroup('Make:')
declareMake()
program.commandsGroup('Desk:')
declareDesk()
program.commandsGroup('Crew:')
declareCrew()
program.commandsGroup('Hosting:')
declareAccounts()
declarePhone()
declareUsage()
declareAccess()
declareIde()
declareNodes()

program.commandsGroup('Other commands:').helpCommand(true)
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
