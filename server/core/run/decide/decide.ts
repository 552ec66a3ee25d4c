/**
 * The engine's whole mind. An input goes in; events come out, already applied to the state. Nothing is executed
 * here: the calls and tools that the state then has in flight are what the engine owes the world.
 */
import { TreelineError } from '../../treeline-error'
import type { Decision } from '../escalation'
import { JOURNAL_FORMAT, type RunEvent, type RunStart, type ToolPolicy } from '../events'
import { fold } from '../fold/apply'
import { rootBrief } from '../lookup'
import type { ModelOutcome } from '../model-call'
import type { RunState } from '../state'
import { statusOf } from '../status'
import { quote } from '../text'
import { takeReply } from '../turn/take-reply'
import { advance } from './advance'
import { abortCall } from './calls'
import { pressCrash } from './crash'
import { takeDecision } from './decisions'
import { takeFault } from './faults'
import { endRun } from './settle'
import { Step, type Terms } from './step'
import { actOnTime } from './timers'
import { recoverToolUse, sendQueuedTools, type ToolOutcome, takeToolOutcome } from './tool-uses'

/** For how long after a run's last event its calls are taken to have gone on, when Treeline has died. */
const PRESUMED_LIFE = 10_000

export type Input =
  | { type: 'model-outcome'; call: number; outcome: ModelOutcome }
  /** `sent` is the `seq` of the `tool.sent` that it answers. */
  | { type: 'tool-outcome'; sent: number; outcome: ToolOutcome }
  | { type: 'decision'; escalation: string; decision: Decision; by: string }
  | { type: 'policies'; policies: Record<string, ToolPolicy> }
  | { type: 'crash'; node: string; by: string }
  | { type: 'cancel'; by: string }
  /** The time that `nextAlarm` named has come. */
  | { type: 'alarm' }
  /** The run has just been read from its journal, or its turn has come. Nothing that it has in flight really is. */
  | { type: 'resume'; policies?: Record<string, ToolPolicy> }
  /** It has stood still since its last event, for want of room on the disk. */
  | { type: 'unpause' }
  /** Treeline itself failed on an earlier input. */
  | { type: 'fault'; reason: string }

export function beginRun(start: RunStart, now: number, terms?: Terms): RunState {
  const state = fold([{ seq: 1, at: now, type: 'run.started', format: JOURNAL_FORMAT, ...start }])
  const step = new Step(state, now, terms)
  const attachments = start.attachments?.map(({ name }) => name)
  step.emit({
    type: 'brief.issued',
    node: start.setup.tree.root,
    name: 'request',
    task: quote(1, 'request'),
    attachments,
  })
  advance(step)
  return state
}

/** A command that cannot be obeyed throws a `TreelineError`, and changes nothing. */
export function decide(state: RunState, input: Input, now: number, terms?: Terms): RunEvent[] {
  const step = new Step(state, now, terms)
  take(step, input)
  for (const brief of state.unfunded.keys()) state.agenda.add(brief)
  state.unfunded.clear()
  actOnTime(step)
  advance(step)
  return step.events
}

function take(step: Step, input: Input): void {
  const { state } = step
  switch (input.type) {
    case 'model-outcome': {
      // A call that is no longer in flight was aborted, and its outcome has crossed with that.
      const call = state.callsInFlight.get(input.call)
      if (call && input.outcome.type === 'reply') takeReply(step, call, input.outcome.reply)
      if (call && input.outcome.type === 'fault') takeFault(step, call, input.outcome.fault)
      return
    }
    case 'tool-outcome': {
      const use = [...state.toolsInFlight].find(({ sent }) => sent?.seq === input.sent)
      if (use) takeToolOutcome(step, use, input.outcome)
      return
    }
    case 'decision':
      takeDecision(step, input.escalation, input.decision, input.by)
      return
    case 'policies':
      step.emit({ type: 'policies.changed', policies: input.policies })
      return
    case 'crash':
      refuseIfEnded(state)
      pressCrash(step, input.node, input.by)
      return
    case 'cancel':
      if (statusOf(state) === 'cancelled') return
      refuseIfEnded(state)
      endRun(step, { status: 'cancelled', reason: `Cancelled by ${input.by}.` })
      return
    case 'resume':
      resume(step, input.policies)
      return
    case 'unpause':
      if (rootBrief(state).account.busy > 0 && !state.isQueued) step.emit({ type: 'run.resumed' })
      return
    case 'fault':
      if (!state.end) endRun(step, { status: 'failed', reason: `Treeline met a fault of its own. ${input.reason}` })
      return
    case 'alarm':
      return
  }
}

/** Treeline's own death is not a crash: no restart or retry is used, and only the calls in flight are sent again. */
function resume(step: Step, policies?: Record<string, ToolPolicy>): void {
  const { state } = step
  const isItsTurn = state.isQueued && !step.terms.isHeld
  if (rootBrief(state).account.busy === 0 && !isItsTurn) return
  const diedBy = Math.min(step.now, (state.events.at(-1)?.at ?? 0) + PRESUMED_LIFE)
  step.emit({ type: 'run.resumed' })
  for (const call of [...state.callsInFlight.values()]) abortCall(step, call, 'Treeline was restarted.', diedBy)
  for (const use of [...state.toolsInFlight]) recoverToolUse(step, use)
  if (policies) step.emit({ type: 'policies.changed', policies })
  // What is safe to repeat waits too.
  if (state.queuedTools.size + state.toolsInFlight.size > 0 && step.takeTurn()) sendQueuedTools(step)
}

function refuseIfEnded(state: RunState): void {
  if (state.end) throw new TreelineError('conflict', `This run has already ended: it is ${state.end.status}.`)
}
