import type { JsonObject } from '../json'
import type { Check, Limits, NodeIndex, TreeNode } from '../tree/tree'
import type { Escalation } from './escalation'
import type { EventOf, Reservation, Role, RunEvent, SettledStatus, ToolFacts } from './events'
import type { Message, Prompt, ToolCall, ToolResult } from './model-call'
import type { Ranking } from './ranking'
import type { Usage } from './usage'

/** A run's journal, folded. Only `apply` changes it, in place, so that an event costs the same however late it comes. */
export interface RunState {
  /** In a fork, with the fork's own `setup` and `source`. */
  start: EventOf<'run.started'>
  /** All that came before it is the original's. */
  fork?: EventOf<'run.forked'>
  /** When it, or the run that it forks, last came out of a backup. */
  restoredAt?: number
  inherited: { writes: Map<number, Write>; answers: EventOf<'answer.inherited'>[] }
  end?: EventOf<'run.ended'>
  events: RunEvent[]
  nodes: NodeIndex
  /** By `connection/tool`, with their present policies. */
  tools: Map<string, ToolFacts>
  limits: Limits
  /** Whether it has a call to make, and waits for its turn. */
  isQueued: boolean
  /** Milliseconds for which Treeline was not running. */
  downtime: number
  /** By `promptKey`. */
  prompts: Map<string, Prompt>
  /** The models that turned out to take no tools. */
  toolless: Set<string>

  /** Every brief, in the order issued. The first is the run's request, and its account is the run's. */
  briefs: Map<number, Brief>
  unsettled: Set<Brief>
  callsInFlight: Map<number, Call>
  /** By connection, how many of them it has. */
  callsTo: Map<string, number>
  toolUses: Map<number, ToolUse>
  toolsInFlight: Set<ToolUse>
  queuedTools: Map<ToolUse, EventOf<'tool.queued'>>
  /** By when each is sent again. */
  postponedTools: Ranking<ToolUse>
  /** The briefs whose call is postponed, by when it is made. */
  backingOff: Ranking<Brief>
  /** The briefs at work under a time limit of their own, by when it is up, not counting downtime. */
  timed: Ranking<Brief>
  /** By `writeKey`. */
  writes: Map<string, Write[]>
  escalations: Map<string, EscalationRecord>
  openEscalations: Set<EscalationRecord>

  /** The nodes that have stopped and were not restarted. */
  down: Set<string>
  /** By supervisor, when it has restarted a child since it last started. */
  restarts: Map<string, number[]>
  crashes: EventOf<'node.crashed'>[]
  /** How many of them led to a restart. A fork counts only its own. */
  restartCount: number

  /** The briefs that an event has touched since `decide` last looked, and that may be able to move. */
  agenda: Set<Brief>
  /** The briefs whose next call had to wait for a person or for the run's turn, when `decide` last looked. */
  blocked: Set<Brief>
  /** By the brief whose limit it is, those whose next call did not fit beside the calls in flight, in order. */
  crowdedOut: Map<Brief, Set<Brief>>
  /** The keys of `crowdedOut` beneath which a call has ended since one last did not fit. */
  eased: Set<Brief>
  /** The briefs whose next call did not fit the step's `ceiling`, with what it could cost. */
  unfunded: Map<Brief, number>
  /** By model, the briefs whose next call found its connection full. */
  queues: Map<string, Set<Brief>>
}

/** One piece of work for one node: a handoff. Restarts and revisions keep the same brief. */
export interface Brief {
  id: number
  order: EventOf<'brief.issued'>
  task: string
  inputs?: string
  /** The `seq` that gave it another task or other inputs. */
  rewrittenAt?: number
  /** For a judge or a checker, the settings under which it examines. */
  node: TreeNode
  role: Role
  parent?: Brief
  /** `pending` waits for what it uses, for a free place, or for a write that is still under way. */
  status: 'pending' | 'open' | SettledStatus
  settlement?: EventOf<'brief.settled'>
  lastReset?: EventOf<'brief.reset'>
  /** What a person said with their last `retry`. */
  note?: string

  attempts: Attempt[]
  /** The context that holds it now. It outlives a result, for `revise`. */
  attempt?: Attempt
  results: Result[]
  /** The last result, unless it was sent back or is being redone. */
  result?: Result
  corrections: EventOf<'brief.revised'>[]

  /** Which of its node's models it is on. */
  modelIndex: number
  turns: number
  /** On its present model. */
  revisions: number
  crashes: number
  /** The turns in a row that made no progress, and the last of them. */
  stall: { length: number; turn: number }
  account: Account

  /** Its subtasks, in the order issued. */
  children: Brief[]
  /** Its subtasks by name. A reused name is the newer one's. */
  named: Map<string, Brief>
  /** The judges and checkers of its results. */
  examiners: Brief[]
  /** Its subtasks and examiners that have yet to settle. */
  pending: Set<Brief>
  open: Set<Brief>
  /** Both of those, by wave. */
  unsettled: Ranking<Brief>
  /** Likewise the pending, but for those that `decide` has found to need a sibling that has yet to settle. */
  candidates: Ranking<Brief>
  /** The subtasks whose outcome its context has not been told. */
  unreported: Set<Brief>

  /** The briefs that a supervisor sends off together share a wave. Redone work keeps that order. */
  wave: number
  waves: number
  /** The siblings that cannot begin before it has settled. */
  neededBy: Brief[]
  /** The siblings that were given its result. */
  usedBy: Brief[]
  replaces?: Brief
  replacedBy?: Brief
  /** An earlier brief of the same context that asked for exactly the same. */
  repeats?: Brief
  /** It and the siblings that seem to be tries at the same work, whether or not their supervisor said so. */
  tries: Brief[]

  toolUses: ToolUse[]
  escalations: EscalationRecord[]
  /** Its own and those of all beneath it: what redone work must be told. */
  writes: ToolUse[]
  answers: EscalationRecord[]
}

/** What a brief has used, with all beneath it. */
export interface Account {
  usage: Usage
  reserved: Reservation & { calls: number }
  /** Writes that were sent and whose outcome is not known yet. */
  writesInDoubt: number
  /** Calls, tools and back-offs under way. Time counts only while there is one. */
  busy: number
  busySince: number
  elapsed: number
  /** What had been used when a person last said `retry`. A node's own limits count from there. */
  forgiven?: Limits
}

/** One context's try at a brief. */
export interface Attempt {
  id: number
  startedAt: number
  /** Set once the context is gone. */
  end?: EventOf<'brief.reset' | 'brief.settled' | 'attempt.started'>
  /** Absent in a mode that makes no model call, and for a remote agent. */
  model?: string
  /** The `seq` at which it was last given the brief or corrections. */
  briefedAt: number
  messages: Message[]
  /** The size of the conversation's start, as the provider last counted it. */
  measured: { tokens: number; messages: number }
  calls: Call[]
  call?: Call
  turn?: Turn
  /** Failed calls in a row. */
  faults: number
  /** Whether the last reply was cut off at its length limit. */
  cutOff: boolean
  /** The room for a reply, once the model has refused more beside this conversation. */
  replyRoom?: number
  postponedUntil?: number
  heldBy?: EscalationRecord
  /** Whether a fork has kept it, and it has had no report since. */
  predatesFork?: boolean
  /** Its subtasks, by what they ask for. */
  asked: Map<string, Brief>
}

export interface Call {
  id: number
  brief: Brief
  attempt: Attempt
  start: EventOf<'call.started'>
  /** The settings under which it was made, which a fork can change for its brief. */
  node: TreeNode
  prompt: Prompt
  /** How much of the attempt's conversation it sent. */
  messageCount: number
  end?: EventOf<'call.replied' | 'call.failed' | 'call.aborted'>
}

/** A reply whose tool calls are not all answered yet. */
export interface Turn {
  calls: ToolCall[]
  results: Map<string, ToolResult>
  /** By tool call, the briefs that it waits for. */
  briefs: Map<string, Brief[]>
}

export interface Result {
  given: EventOf<'result.given'>
  text: string
  /** Its node's checks when it was given. */
  criteria: readonly Check[]
  checks: EventOf<'result.checked'>[]
}

/** What it takes to keep a write from being made again. */
export interface Write {
  id: number
  node: string
  /** Absent if it was made in another run. */
  brief?: Brief
  tool: Pick<ToolFacts, 'ref' | 'name'>
  proposed: JsonObject
  /** As sent: the very object that was proposed, unless a person edited it. */
  args: JsonObject
  status: 'requested' | 'sent' | 'lost' | 'returned' | EventOf<'tool.closed'>['outcome']
  returned?: Pick<EventOf<'tool.returned'>, 'seq' | 'output' | 'isError' | 'thread'>
  closed?: Pick<EventOf<'tool.closed'>, 'seq' | 'note'>
  /** The uses by redone work that were given this one's result. */
  repeatedBy: ToolUse[]
}

/** One call to a connected tool, whether or not it is a write. */
export interface ToolUse extends Write {
  /** The same each time that it is sent, for a tool that takes an idempotency key. */
  key: string
  brief: Brief
  attempt: Attempt
  request: EventOf<'tool.requested'>
  tool: ToolFacts
  sent?: EventOf<'tool.sent'>
  postponements: EventOf<'tool.postponed'>[]
  returned?: EventOf<'tool.returned'>
  closed?: EventOf<'tool.closed'>
}

export interface EscalationRecord {
  /** The `seq` that opened it. */
  id: number
  escalation: Escalation
  brief: Brief
  openedAt: number
  end?: EventOf<'escalation.decided' | 'escalation.withdrawn'>
  /** For a provider's failure: the briefs whose calls wait for it, and when one was last tried. */
  held: Set<Brief>
  triedAt: number
}
