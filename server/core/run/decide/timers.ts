/** All of a run's times come from its state, so they survive a restart. The engine keeps one alarm for the first. */
import type { Brief, RunState } from '../state'
import { abortCall } from './calls'
import { passDeadline } from './decisions'
import { type Budget, bite, nodeBudget, runBudget, usedOf } from './limits'
import { probeTime } from './outages'
import type { Step } from './step'
import { sendTool } from './tool-uses'

interface Timer {
  at: number
  fire(step: Step): void
}

/** When `decide` must next be called even if nothing happens. `now` is when it was last called. */
export function nextAlarm(state: RunState, now: number): number | undefined {
  let first: number | undefined
  for (const { at } of timers(state, now)) if (first === undefined || at < first) first = Math.max(at, now + 1)
  return first
}

export function actOnTime(step: Step): void {
  // The list is made as it is walked, so a timer that an earlier one has made pointless is not on it.
  for (const timer of timers(step.state, step.now)) if (timer.at <= step.now) timer.fire(step)
}

function* timers(state: RunState, now: number): Generator<Timer> {
  for (const record of state.openEscalations) {
    const { deadline } = record.escalation
    if (deadline !== undefined) yield { at: deadline, fire: (step) => passDeadline(step, record) }
    const probe = record.end ? undefined : probeTime(record)
    const [first] = record.held
    if (probe !== undefined && first) yield { at: probe, fire: (step) => step.on(first, { type: 'call.released' }) }
  }

  for (const brief of state.timed) {
    const budget = nodeBudget(brief)
    const timeUp = timeUpAt(state, budget, now)
    if (timeUp !== undefined) yield { at: timeUp, fire: (step) => bite(step, budget, 'time', 0) }
    const until = brief.attempt?.postponedUntil
    if (until !== undefined) yield { at: until, fire: (step) => step.on(brief, { type: 'call.released' }) }
  }

  for (const [use, at] of state.postponedTools) yield { at, fire: (step) => sendTool(step, use) }

  // With its calls aborted, each brief asks to call again, and meets the limit with its conversation whole.
  const isCalling = state.callsInFlight.size > 0 || backingOff(state).length > 0
  const timeUp = isCalling ? timeUpAt(state, runBudget(state), now) : undefined
  if (timeUp !== undefined) yield { at: timeUp, fire: abortAllCalls }
}

function timeUpAt(state: RunState, budget: Budget, now: number): number | undefined {
  const { time } = budget.limits
  if (time === undefined || budget.brief.account.busy === 0) return undefined
  return now + time - usedOf(state, budget, 'time', now)
}

export function backingOff({ timed }: RunState): Brief[] {
  return [...timed].filter(({ attempt }) => attempt?.postponedUntil !== undefined)
}

function abortAllCalls(step: Step): void {
  for (const brief of backingOff(step.state)) step.on(brief, { type: 'call.released' })
  for (const call of [...step.state.callsInFlight.values()])
    abortCall(step, call, 'The run has reached its time limit.')
}
