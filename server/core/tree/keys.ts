import { checks } from './check-format'
import { connection, models, toolGrants } from './connection-formats'
import { between, choice, count, dollars, duration, type Format, names, onOrOff, text } from './formats'
import { fold } from './spelling'
import { CONTEXTS, DEADLINE_ACTIONS, MODES, RESTARTS, STRATEGIES } from './tree'

export type Owner = 'tree' | 'supervisor' | 'agent'

export interface KeyDefinition<T> {
  label: string
  help: string
  /** In place of `help`, where it means something else on the tree than on a node. */
  treeHelp?: string
  on: readonly Owner[]
  format: Format<T>
  /** For `limits`, the tree's: a node has no limits but those that it sets. */
  default?: T
  /** Whether a node that does not set it takes its supervisor's, and the root the tree's. */
  inherited?: boolean
  /** Other words for it. Case, `_` and `-` never matter. */
  spellings?: readonly string[]
}

const ANY: Owner[] = ['tree', 'supervisor', 'agent']
const NODE: Owner[] = ['supervisor', 'agent']
const SUPERVISOR: Owner[] = ['supervisor']
const SECOND = 1000
const MINUTE = 60 * SECOND
/** A timer cannot be set for longer. */
const TIMER_DAYS = 24

// biome-ignore format: a table reads best with each key's facts on one line and its help on the next
const TABLE = {
  name: { label: 'Name', on: ['tree'], format: text, default: 'untitled',
    help: 'What the tree is called in lists and runs.' },
  description: { label: 'Description', on: ANY, format: text, default: '',
    help: 'What it is for. A supervisor chooses among its children by this.',
    treeHelp: 'What the tree is for. It is shown in the list of trees.' },
  instructions: { label: 'Instructions', on: NODE, format: text, default: '', spellings: ['instruction', 'prompt', 'systemPrompt'],
    help: 'How it should work. Only this node sees them.' },
  model: { label: 'Model', on: ANY, format: models, inherited: true, spellings: ['models'],
    help: 'As connection/model. With several, the next takes over when one is unreachable or out of revisions.' },
  temperature: { label: 'Temperature', on: NODE, format: between(0, 2),
    help: 'Lower is steadier, higher more varied. Unset, the provider chooses.' },
  maxOutputTokens: { label: 'Longest reply', on: NODE, format: count(1), default: 8192, spellings: ['maxTokens'],
    help: 'The most tokens in one reply of its model.' },
  tools: { label: 'Tools', on: NODE, format: toolGrants, spellings: ['tool'],
    help: 'What it may call, as connection/tool or connection/*.' },
  checks: { label: 'Checks', on: NODE, format: checks, spellings: ['check'],
    help: 'Run on each of its results. A result that fails goes back with the reason.' },
  context: { label: 'Context', on: NODE, format: choice(CONTEXTS), default: 'brief' as const,
    help: "What it sees: only its brief, the run's request too, or also its supervisor's accepted results." },
  maxTurns: { label: 'Most turns', on: NODE, format: count(1), default: 25,
    help: 'Model turns for one brief, after which the brief fails.' },
  maxRevisions: { label: 'Most revisions', on: NODE, format: count(0), default: 2,
    help: 'How many times a result of its can be sent back.' },
  timeout: { label: 'Timeout', on: NODE, format: duration(TIMER_DAYS), default: 5 * MINUTE,
    help: 'The longest silence from a model or tool.' },
  retries: { label: 'Retries', on: NODE, format: count(0), default: 3, spellings: ['maxRetries'],
    help: 'How many times a call is repeated after a passing fault.' },
  uses: { label: 'Uses', on: NODE, format: names,
    help: 'In a pipeline, the earlier siblings whose results it gets. Unset, the previous one.' },
  restart: { label: 'Restart', on: NODE, format: choice(RESTARTS), default: 'permanent' as const,
    help: 'After a crash, a permanent node is restarted; a temporary one gives a failed result.' },
  deadline: { label: 'Deadline', on: ANY, format: duration(365), inherited: true,
    help: 'How long an escalation waits for a person. Unset, for ever.' },
  onDeadline: { label: 'At the deadline', on: ANY, format: choice(DEADLINE_ACTIONS), default: 'reject' as const, inherited: true,
    help: 'Reject what was asked, or abort the run. A deadline never approves.' },
  'limits.cost': { label: 'Cost limit', on: ANY, format: dollars, default: 5, spellings: ['limits.maxCost'],
    help: 'US dollars for one brief, with all beneath it.', treeHelp: 'US dollars for a whole run.' },
  'limits.tokens': { label: 'Token limit', on: ANY, format: count(1), default: 2_000_000, spellings: ['limits.maxTokens'],
    help: 'Tokens in and out for one brief, with all beneath it.', treeHelp: 'Tokens in and out for a whole run.' },
  'limits.modelCalls': { label: 'Call limit', on: ANY, format: count(1), default: 200, spellings: ['limits.calls'],
    help: 'Model calls for one brief, with all beneath it.', treeHelp: 'Model calls for a whole run.' },
  'limits.time': { label: 'Time limit', on: ANY, format: duration(365), default: 30 * MINUTE,
    help: 'Working time for one brief. Waiting for a person is not counted.',
    treeHelp: 'Working time for a whole run. Waiting for a person is not counted.' },
  remote: { label: 'Remote agent', on: ['agent'], format: connection,
    help: 'A connection to an agent that runs elsewhere, in place of a model.' },
  mode: { label: 'Mode', on: SUPERVISOR, format: choice(MODES), default: 'adaptive' as const,
    help: 'How it hands work to its children.' },
  strategy: { label: 'Restart strategy', on: SUPERVISOR, format: choice(STRATEGIES), default: 'one-for-one' as const, spellings: ['restartStrategy'],
    help: 'Who restarts when a child crashes: that child, all of them, or it and those after it.' },
  maxRestarts: { label: 'Most restarts', on: SUPERVISOR, format: count(0), default: 3,
    help: 'With more restarts than this in the window, it gives up, which is a crash for its own supervisor.' },
  restartWindow: { label: 'Restart window', on: SUPERVISOR, format: duration(365), default: 60 * SECOND, spellings: ['window'],
    help: 'How long a restart counts against it.' },
  concurrency: { label: 'Concurrency', on: SUPERVISOR, format: count(1), default: 16,
    help: 'How many of its briefs can be open at once.' },
  approvePlan: { label: 'Approve plans', on: SUPERVISOR, format: onOrOff, default: false,
    help: 'A person approves each plan before it runs.' },
  children: { label: 'Children', on: SUPERVISOR, format: names, spellings: ['child'],
    help: 'The nodes that it supervises, in start order.' },
} as const

export type Key = keyof typeof TABLE
export type SettingOf = { [K in Key]: ReturnType<(typeof TABLE)[K]['format']['read']> }
/** The keys that are written on a node or the tree, with durations in milliseconds. */
export type Settings = Partial<SettingOf>

/** Every key of the tree file: for the reader, for edits, and for the editor's labels, help and defaults. */
export const KEYS: { [K in Key]: KeyDefinition<SettingOf[K]> } & typeof TABLE = TABLE

/** In the order in which a tidy file writes them. */
export const ALL_KEYS = Object.keys(KEYS) as Key[]

export function definitionOf<K extends Key>(key: K): KeyDefinition<SettingOf[K]> {
  const definitions: { [Each in Key]: KeyDefinition<SettingOf[Each]> } = KEYS
  return definitions[key]
}

export function helpOn(owner: Owner, key: Key): string {
  const { help, treeHelp = help } = definitionOf(key)
  return owner === 'tree' ? treeHelp : help
}

export function keysOn(owner: Owner): Key[] {
  return ALL_KEYS.filter((key) => definitionOf(key).on.includes(owner))
}

const KEY_BY_SPELLING = new Map(
  ALL_KEYS.flatMap((key) => [key, ...(definitionOf(key).spellings ?? [])].map((spelling) => [fold(spelling), key])),
)

export function keyOf(spelling: string): Key | undefined {
  return KEY_BY_SPELLING.get(spelling) ?? KEY_BY_SPELLING.get(fold(spelling))
}

/** The same for all spellings of one key. `group` is `limits.` inside `limits`. */
export function identifyKey(spelling: string, group = ''): string {
  return keyOf(group + spelling) ?? fold(spelling)
}
