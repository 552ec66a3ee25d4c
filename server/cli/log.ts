/**
 * The process's log, on standard error. A line holds ids, names and figures: never a prompt, a result, a tool's
 * arguments or a secret. Until `startLog`, it has only warnings and faults, in words, which is what a command wants.
 */
import { pino } from 'pino'
import { describeFault, type Fault, Repeats } from './log-faults'
import type { LogLevel } from './log-levels'
import { harmless, plainJson } from './terminal'

/** Lines share a write, so that a busy server makes few. */
const GATHER_FOR = 25
/** Beyond this, lines are dropped: a reader that has stalled must not cost the server its memory. */
const MAX_UNREAD_BYTES = 1_000_000

let format = inWords
let gathered: string[] = []
let dropped = 0
const repeats = new Repeats()

export const log = pino(
  { level: 'warn', timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  { write: gather },
)

/** For a process that stays up: JSON lines, unless a person is watching. */
export function startLog(level: LogLevel): void {
  log.level = level
  if (!process.stderr.isTTY) format = (line) => line
  // Its output may be a file on the disk that has just filled.
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').on('error', () => {})
  process.on('uncaughtExceptionMonitor', (error) => logError(error))
}

/** For Treeline's own faults, which no caller is waiting to hear of. */
export function logError(cause: unknown, runId?: string): void {
  const error = describeFault(cause)
  const repeated = repeats.admit(error, Date.now())
  if (repeated !== undefined) log.error({ runId, error, repeated: repeated || undefined }, 'fault')
}

process.on('exit', flush)

function gather(line: string): void {
  if (gathered.push(format(line)) === 1) setTimeout(flush, GATHER_FOR).unref()
}

function flush(): void {
  const lines = gathered
  gathered = []
  if (lines.length === 0) return
  if (process.stderr.writableLength > MAX_UNREAD_BYTES) {
    dropped += lines.length
    return
  }
  process.stderr.write(lines.join(''))
  if (dropped > 0) log.warn({ dropped }, 'log lines were dropped, because nothing was reading them')
  dropped = 0
}

function inWords(line: string): string {
  const { level, time, msg, error, pid, hostname, ...fields } = JSON.parse(line)
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${plainJson(value).replace(/^"(\S+)"$/, '$1')}`)
  const head = [new Date(time).toLocaleTimeString('en-GB'), level.padEnd(5), msg, ...pairs].join(' ')
  return `${harmless([head, ...faultInWords(error)].join('\n  '))}\n`
}

function faultInWords(fault: Fault | undefined): string[] {
  if (!fault) return []
  const { type, message, stack = [], cause } = fault
  return [`${type}: ${message}`, ...stack.map((frame) => `  at ${frame}`), ...faultInWords(cause)]
}
