import { type Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { RUN_STATUSES } from '@/server/core/run/summary'
import { parseDuration } from '@/server/core/tree/duration'
import { TreelineError } from '@/server/core/treeline-error'
import { DEFAULT_MAX_RUNS, DEFAULT_WORKER_RUNS } from '@/server/engine/placement'
import { version } from '../../package.json'
import { withEvalOptions } from './eval-options'
import { EXIT, reportFailure } from './exit'
import { LenientCommand } from './lenient-command'
import { LOG_LEVELS } from './log-levels'

// Each command loads its own code, so that `--help` and `validate` never wait for the server's.
const program = new LenientCommand('treeline')
  .description('Build, run and watch trees of AI supervisors and workers.')
  .addOption(new Option('--data <dir>', 'the data folder; your own by default').env('TREELINE_DATA'))
  .option('--config <file>', 'the connections file; ./treeline.config.yaml by default')
  .option('--url <url>', 'go through this server, with the token in TREELINE_TOKEN')
  .option('--json', 'print JSON')
  .version(version, '--version', 'print the version')
  .addHelpText('after', '\nExit codes: 0 done, 1 failed, 2 bad input, 3 waiting for a person.')
  .exitOverride()
  .configureHelp({ showGlobalOptions: true, subcommandTerm: (each) => each.name() })
  .configureOutput({ outputError: () => {} })
  // These flags may stand before or after a command's name, and reach it as its own.
  .hook('preAction', (_program, chosen) => {
    for (const [name, value] of Object.entries(program.opts())) chosen.setOptionValue(name, value)
  })

function command(name: string, description: string, parent: Command = program): Command {
  return parent.command(name).description(description)
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

function port(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65535) return Number(value)
  throw new InvalidArgumentError('A port is a number from 0 to 65535.')
}

function origin(value: string): string {
  const url = URL.parse(value.trim())
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin
  if (value.trim() === '') return ''
  throw new InvalidArgumentError('It must be an address with no path, such as https://treeline.example.com.')
}

function positive(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value)
  throw new InvalidArgumentError('It must be a whole number, from 1 up.')
}

function duration(value: string): number {
  const milliseconds = parseDuration(value)
  if (milliseconds !== undefined && milliseconds >= 0) return milliseconds
  throw new InvalidArgumentError('It must be a duration, such as 30s.')
}

/** One that stays up. */
function lastingCommand(name: string, description: string, maxRuns: number): Command {
  const options = {
    TREELINE_MAX_RUNS: new Option('--max-runs <number>', 'how many runs work at once; the rest queue')
      .argParser(positive)
      .default(maxRuns),
    TREELINE_GRACE: new Option('--grace <duration>', 'how long a shutdown lets model calls finish')
      .argParser(duration)
      .default(5000, '5s'),
    TREELINE_LOG_LEVEL: new Option('--log-level <level>', 'how much to log').choices(LOG_LEVELS).default('info'),
  }
  const lasting = command(name, description)
  for (const [variable, option] of Object.entries(options)) lasting.addOption(option.env(variable))
  return lasting
}

lastingCommand('serve', 'serve the web app and the API, and resume unfinished runs', DEFAULT_MAX_RUNS)
  .option('--port <port>', 'the port to listen on; 0 takes any free one', port, 4200)
  .option('--host <host>', 'the address to listen on', '127.0.0.1')
  .option('--allow-host <name>', 'another name to answer to; may be repeated', collect)
  .addOption(
    new Option('--public-url <url>', 'where people reach it, as behind a TLS proxy')
      .env('TREELINE_PUBLIC_URL')
      .argParser(origin),
  )
  .addOption(new Option('--dev', 'compile pages as they change').hideHelp())
  .action(async (options) => (await import('./serve')).serve(options))

lastingCommand('worker', 'drive a cluster’s runs; needs TEMPORAL_ADDRESS and DATABASE_URL', DEFAULT_WORKER_RUNS)
  .option('--port <port>', 'serve /healthz and /readyz on this port', port)
  .option('--host <host>', 'the address to serve them on', '127.0.0.1')
  .action(async (options) => (await import('./worker')).worker(options))

command('run', 'run a tree on a request, and print the answer')
  .argument('<tree>', 'a tree file, or the name of a saved tree')
  .argument('<request>', 'what to ask of it, or - to read that from standard input')
  .option('--rehearse', 'use the built-in stand-in: no model, no key, no cost')
  .option('--attach <file>', 'a text, PDF or image file to send with the request; may be repeated', collect)
  .option('--no-input', 'never ask in the terminal; end with code 3 when a person is needed')
  .action(async (file, request, options) => (await import('./run')).run(file, request, options))

withEvalOptions(command('eval', 'run a tree on a file of cases, and score its routing and answers')).action(
  async (tree, cases, options) => (await import('./eval')).runEval(tree, cases, options),
)

command('validate', 'check tree files, and list their problems')
  .argument('<tree...>', 'tree files, or - for standard input')
  .action(async (files, options) => (await import('./validate')).validate(files, options))

command('trees', 'list saved trees, the last saved first')
  .option('--archived', 'list the archived ones instead')
  .action(async (options) => (await import('./saved-trees')).listTrees(options))

command('import', 'save a tree file, as the next revision of the tree that has its name')
  .argument('<tree>', 'a tree file')
  .option('--new', 'save it as another tree, whatever its name')
  .addOption(new Option('--replace <name>', 'save it as the next revision of this tree').conflicts('new'))
  .action(async (file, options) => (await import('./saved-trees')).importTree(file, options))

command('export', 'print a saved tree, byte for byte')
  .argument('<name>', 'its name or id')
  .option('--revision <number>', 'an earlier revision', positive)
  .action(async (name, options) => (await import('./saved-trees')).exportTree(name, options))

const supervisor = command('supervisor', 'build a tree file, one supervisor at a time')

function supervisorCommand(name: string, description: string): Command {
  return command(name, description, supervisor).option('--file <file>', 'the tree file', 'treeline.yaml')
}

supervisorCommand('create', 'add a supervisor, and make the file if there is none')
  .argument('<name>')
  .option('--strategy <strategy>', 'one-for-one (the default), one-for-all or rest-for-one')
  .option('--max-restarts <number>', 'how many restarts it makes in its window before it gives up')
  .option('--restart-window <duration>', 'how long a restart counts against it, such as 60s')
  .option('--mode <mode>', 'how it hands out work: adaptive (the default), plan, route, pipeline, parallel or swarm')
  .action(async (name, options) => (await import('./supervisor')).create(name, options))

supervisorCommand('add-child', 'put nodes beneath a supervisor; a name that is new becomes an agent')
  .argument('<parent>')
  .argument('<child...>')
  .action(async (parent, children, options) => (await import('./supervisor')).addChildren(parent, children, options))

supervisorCommand('status', 'draw the tree, with the restart rule of each supervisor')
  .argument('[name]', 'draw only this node and all beneath it')
  .action(async (name, options) => (await import('./supervisor')).status(name, options))

command('inbox', 'list what waits for a person')
  .option('--run <id>', 'only for this run')
  .action(async (options) => (await import('./inbox')).inbox(options))

command('decide', 'settle an escalation')
  .argument('<id>', 'from “treeline inbox”')
  .argument('<decision>', 'approve, reject, answer, retry or abort')
  .argument('[words]', 'the text of an answer, or a note with any other decision')
  .option('--text <text>', 'the text of an answer')
  .option('--note <note>', 'why, for the record and for the node that asked')
  .option('--args <json>', 'approve a tool call with these arguments instead')
  .option('--subtasks <json>', 'approve a plan with these subtasks instead')
  .option('--limit <name=amount>', 'retry with a higher limit, such as cost=10; may be repeated', collect)
  .option('--wait', 'follow the run and print its answer, as “run” does; always so with no server')
  .option('--no-input', 'never ask in the terminal')
  .action(async (id, decision, words, options) => (await import('./decide')).decide(id, decision, words, options))

command('runs', 'list runs, newest first')
  .addOption(new Option('--status <status>', 'only those with this status').choices(RUN_STATUSES))
  .option('--search <words>', 'only those with these words in the request, tree name or id')
  .option('--limit <number>', 'how many', positive, 20)
  .action(async (options) => (await import('./runs')).runs(options))

command('trace', 'print all that happened in a run: each brief, decision and result')
  .argument('<run>', 'its id')
  .option('--full', 'do not shorten long texts')
  .action(async (id, options) => (await import('./trace')).trace(id, options))

command('backup', 'write the whole database to a file, while runs go on')
  .argument('<file>', 'a file that does not exist yet')
  .action(async (file, options) => (await import('./backups')).backupCommand(file, options))

command('restore', 'put a backup into an empty data folder, or the empty database at DATABASE_URL')
  .argument('<file>', 'from “treeline backup”')
  .action(async (file, options) => (await import('./backups')).restoreCommand(file, options))

command('move', 'move the data folder’s database to the empty PostgreSQL database at DATABASE_URL').action(
  async (options) => (await import('./backups')).moveCommand(options),
)

// A reader that has had enough, as `head` does, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
}

try {
  await program.parseAsync()
} catch (error) {
  process.exitCode = exitCodeOf(error)
}

function exitCodeOf(error: unknown): number {
  const json = program.opts().json === true
  if (!(error instanceof CommanderError)) return reportFailure(error, json)
  if (error.exitCode === 0) return EXIT.done
  // With no command, the help has been printed.
  if (error.code === 'commander.help') return EXIT.badInput
  const hint =
    error.code === 'commander.excessArguments'
      ? ' Give one file at a time, and put quotes round a text of several words.'
      : ''
  return reportFailure(new TreelineError('bad-input', error.message + hint), json)
}
