/** All of a run's times come from its state, so they survive a restart. The engine keeps one alarm for the first. */
import { timeUpAt } from '../account'
import { rootBrief } from '../lookup'
import type { Ranked, Ranking } from '../ranking'
import type { RunState } from '../state'
import { abortCall } from './calls'
import { passDeadline } from './decisions'
import { bite, nodeBudget } from './limits'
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
    if (probe === undefined) continue
    const [first] = record.held
    if (first) yield { at: probe, fire: (step) => step.on(first, { type: 'call.released' }) }
  }

  for (const { item, rank } of dueAndNext(state.timed, now - state.downtime)) {
    yield { at: rank + state.downtime, fire: (step) => bite(step, nodeBudget(item), 'time', 0) }
  }
  for (const { item, rank } of dueAndNext(state.backingOff, now)) {
    yield { at: rank, fire: (step) => step.on(item, { type: 'call.released' }) }
  }
  for (const { item, rank } of dueAndNext(state.postponedTools, now)) {
    yield { at: rank, fire: (step) => sendTool(step, item) }
  }

  // With its calls aborted, each brief asks to call again, and meets the limit with its conversation whole.
  const isCalling = state.callsInFlight.size > 0 || state.backingOff.first !== undefined
  const timeUp = isCalling ? timeUpAt(rootBrief(state).account, state.limits.time) : undefined
  if (timeUp !== undefined) yield { at: timeUp + state.downtime, fire: abortAllCalls }
}

function* dueAndNext<Item extends { id: number }>(byTime: Ranking<Item>, now: number): Generator<Ranked<Item>> {
  for (const entry of byTime) {
    yield entry
    if (entry.rank > now) return
  }
}

export function endBackoffs(step: Step): void {
  for (const { item } of step.state.backingOff) step.on(item, { type: 'call.released' })
}

function abortAllCalls(step: Step): void {
  endBackoffs(step)
  for (const call of [...step.state.callsInFlight.values()])
    abortCall(step, call, 'The run has reached its time limit.')
}
