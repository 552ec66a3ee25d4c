import type { JsonObject } from '../json'
import type { RestartPlan } from '../supervision/plan-restart'
import type { Limits, Tree } from '../tree/tree'
import type { Decision, Escalation } from './escalation'
import type { Attachment, Fault, ModelFacts, Prompt, Reply, ReplyPart, ToolSchema } from './model-call'
import type { Thread } from './remote-agent'
import type { ForkOrigin } from './summary'
import type { Text } from './text'
import type { Usage } from './usage'

export const JOURNAL_FORMAT = 1

/**
 * One line of a run's journal. `seq` counts from 1 with no gaps, and `at` is milliseconds since 1970.
 * A brief, a model call and a tool use are each known by the `seq` of the event that began it.
 */
export type RunEvent = { seq: number; at: number } & EventBody

export type EventBody = RunEventBody | ({ node: string; brief: number } & BriefEventBody)

export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>

type RunEventBody =
  | ({ type: 'run.started'; format: typeof JOURNAL_FORMAT } & RunStart)
  /** The events before this one are a copy of how another run began. */
  | ({ type: 'run.forked'; from: ForkOrigin } & Pick<RunStart, 'setup' | 'source' | 'by'>)
  /** A write that the original of a fork made, or had rejected, after the part that was copied. */
  | {
      type: 'write.inherited'
      node: string
      tool: string
      /** The tool, as models knew it. */
      name: string
      args: JsonObject
      edited?: JsonObject
      status: 'returned' | 'rejected' | 'sent' | 'lost'
      output?: string
      isError?: true
      thread?: Thread
      note?: string
    }
  | { type: 'answer.inherited'; node: string; text: string }
  /** It has a call to make, and must wait its turn: for a free place, for a worker, or for Treeline to start again. */
  | { type: 'run.queued' }
  /** Its turn has come, or Treeline came back up or has room on its disk again. The time since the last event does not count. */
  | { type: 'run.resumed' }
  /** The journal up to here came out of a backup, and the run may have gone further than it shows. */
  | { type: 'run.restored'; restoredAt: number }
  | { type: 'run.ended'; status: 'succeeded' | 'failed' | 'cancelled'; output?: Text; reason?: string }
  | { type: 'limits.raised'; limits: Limits }
  /** By `connection/tool`: the operator has changed these since the run began. */
  | { type: 'policies.changed'; policies: Record<string, ToolPolicy> }
  | { type: 'prompt.written'; node: string; role: Role; prompt: Prompt }
  | ({ type: 'brief.issued'; node: string } & BriefOrder)
  | ({ type: 'node.crashed'; node: string; brief?: number; reason: string; by?: string } & RestartPlan)
  /** A tree that was down starts afresh. */
  | { type: 'node.revived'; node: string; started: string[] }
  | { type: 'escalation.opened'; node: string; escalation: Escalation }
  | ({ type: 'escalation.decided'; node: string; escalation: string; by: string } & Decision)
  /** It no longer needs a person. */
  | { type: 'escalation.withdrawn'; node: string; escalation: string; reason: string }

export type BriefEventBody =
  /** A fresh context takes up the brief. A mode that makes no model call has no `opening`, and a remote agent no `model`. */
  | { type: 'attempt.started'; model?: string; opening?: Text; files?: string[] }
  /** The same context takes up the brief again, with corrections. */
  | { type: 'attempt.resumed'; text: Text }
  /** The brief loses its context, and waits for a fresh one. Only a `retry` or a `fork` renews its allowances. */
  | {
      type: 'brief.reset'
      cause: 'crash' | 'restart' | 'next-model' | 'earlier-model' | 'retry' | 'fork'
      reason: string /** What the person said with their `retry`. */
      note?: string
    }
  /** The person who forked the run gave the brief another task, or other inputs. */
  | { type: 'brief.rewritten'; task: string; inputs?: string }
  | { type: 'brief.revised'; by: 'supervisor' | 'check'; corrections: string; toolCall?: string }
  /** `outdatedBy` is the replacement that made it stale, which alone may still use it. */
  | { type: 'brief.settled'; status: SettledStatus; reason?: string; outdatedBy?: number }
  /** `from` is the brief whose result is forwarded, and `to` the sibling that a handoff names. */
  | { type: 'result.given'; result: Text; via: ResultSource; reason?: string; from?: number; to?: string }
  | { type: 'result.checked'; check: number; outcome: CheckOutcome; detail?: string }
  | { type: 'call.started'; model: string; maxOutputTokens: number; reserved: Reservation }
  /** `kept` is false for a reply that was empty or cut off: it is paid for, but stays out of the conversation. */
  | { type: 'call.replied'; content: ReplyPart[]; finish: Reply['finish']; usage: Usage; kept?: false }
  | { type: 'call.failed'; fault: Fault; usage: Usage }
  | { type: 'call.aborted'; reason: string; usage: Usage }
  /** The next call waits until then. */
  | { type: 'call.postponed'; until: number }
  /** The next call waits for the escalation about its provider. */
  | { type: 'call.held'; escalation: string }
  | { type: 'call.released' }
  /** A turn made no progress. */
  | { type: 'turn.wasted'; reason: string }
  /** `reports` are the briefs whose outcome the node learns from it. */
  | { type: 'message.added'; text: Text; reports?: number[] }
  | { type: 'tool.answered'; toolCall: string; output: Text; isError?: true; reports?: number[] }
  /** By a model's `toolCall`, for the node's `check` of that index, or as a message to the `remote` agent that it is. */
  | {
      type: 'tool.requested'
      toolCall?: string
      check?: number
      remote?: 'brief' | 'answer'
      tool: string
      args: JsonObject
    }
  /** It may be sent, and will be when the run's turn comes. */
  | { type: 'tool.queued'; toolUse: number; args?: JsonObject }
  /** Committed before the tool is called. */
  | { type: 'tool.sent'; toolUse: number; args?: JsonObject }
  | { type: 'tool.returned'; toolUse: number; output: string; isError?: true; thread?: Thread }
  /** Its server was busy, so it is sent again then, under the same key and approval. */
  | { type: 'tool.postponed'; toolUse: number; until: number; reason: string }
  /** Sent, and no answer came: the server died, or Treeline did. */
  | { type: 'tool.lost'; toolUse: number; reason: string }
  /** Not sent: it was rejected or withdrawn, or it `repeats` an earlier use whose outcome stands. */
  | {
      type: 'tool.closed'
      toolUse: number
      outcome: 'rejected' | 'withdrawn' | 'repeated'
      note?: string
      repeats?: number
    }

export interface RunStart {
  runId: string
  request: string
  /** Who started it. */
  by?: string
  rehearsal: boolean
  /** A rehearsal that is slowed to a pace that a person can follow. */
  paced?: true
  /** The eval that it is a part of, and which of its cases. It then sends no write, and waits for nobody. */
  evalCase?: { evalId: string; index: number; routingOnly: boolean }
  /** The saved tree that it runs, if it was not given as text. */
  source?: { treeId: string; revision: number }
  setup: RunSetup
  attachments?: Attachment[]
  /** The run that this one follows, and the conversation so far. */
  continues?: string
  conversation?: string
  /** The writes that may have happened in that conversation. */
  earlierWrites?: { node: string; tool: string; args: JsonObject }[]
  /** What an A2A caller knows that conversation by. */
  contextId?: string
}

/** What stays the same from one run of a tree to the next. */
export interface RunSetup {
  yaml: string
  tree: Tree
  /** For the nodes that name none. */
  defaultModel?: string
  models: Record<string, ModelFacts>
  tools: ToolFacts[]
}

export interface ToolFacts extends ToolSchema, ToolPolicy {
  /** `connection/tool`. `name` is the form of it that suits every provider. */
  ref: string
}

/** What the operator says of a tool. */
export interface ToolPolicy {
  effect: 'read' | 'idempotent' | 'write'
  /** Whether it runs with no approval: always, never, or when its arguments fit this JSON Schema. */
  autoApprove: boolean | JsonObject
}

/** `work` is a node's own job. A `judge` or a `checker` examines the result of its parent brief. */
export type Role = 'work' | 'judge' | 'checker'

export interface BriefOrder {
  /** The brief under which this one was issued. Absent for the run's request. */
  parent?: number
  /** What its supervisor calls it: the subtask's `id`. */
  name: string
  task: Text
  inputs?: string
  constraints?: string
  expect?: string
  /** The briefs whose results it gets. */
  uses?: number[]
  /** A brief that must be accepted first, though its result is not handed over. */
  after?: number
  /** Whether it gets its supervisor's own brief: as background to its task, or passed on as its whole brief. */
  supervisorBrief?: 'used' | 'passed-on'
  attachments?: string[]
  replaces?: number
  /** Why its supervisor issued it. */
  reason?: string
  toolCall?: string
  /** For a judge or a checker: which of its parent's checks it makes. */
  check?: number
}

export type SettledStatus = 'accepted' | 'failed' | 'skipped' | 'stale' | 'stopped'

/**
 * - `reply`, `answer`: the node's own words. `alone`: a supervisor's, having delegated nothing.
 * - `forward`: a child's result, byte for byte. `join`: all its children's results.
 * - `handoff`: a task for a sibling in a swarm. `person`: given by a person in the node's place.
 */
export type ResultSource = 'reply' | 'answer' | 'alone' | 'forward' | 'join' | 'handoff' | 'person'

export type CheckOutcome = 'passed' | 'failed' | 'not-evaluated'

/** The most that a call can use. */
export interface Reservation {
  tokens: number
  cost: number
}
