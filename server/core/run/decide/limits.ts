/**
 * A call first reserves its worst case against the run's limits and those of each brief above it, so that calls
 * side by side cannot pass a limit between them.
 */
import { formatCount } from '../../format'
import { formatDuration } from '../../tree/duration'
import { LIMIT_NAMES, type Limits } from '../../tree/tree'
import { spent } from '../account'
import type { Reservation } from '../events'
import { lineage, openEscalationOf, rootBrief } from '../lookup'
import type { Brief, RunState } from '../state'
import { fail } from './settle'
import type { Step } from './step'

export interface Budget {
  brief: Brief
  limits: Partial<Limits>
  /** A node's own limits fail its brief. The run's go to a person. */
  owner: 'node' | 'run'
}

export function runBudget(state: RunState): Budget {
  return { brief: rootBrief(state), limits: state.limits, owner: 'run' }
}

export function nodeBudget(brief: Brief): Budget {
  return { brief, limits: brief.node.limits, owner: 'node' }
}

export function usedOf(state: RunState, { brief, owner }: Budget, limit: keyof Limits, now: number): number {
  const { account } = brief
  return spent(state, account, now)[limit] - ((owner === 'node' && account.forgiven?.[limit]) || 0)
}

/**
 * Whether the call may start. One that does not fit waits for those in flight; when none remain, the limit bites.
 * A message to a remote agent has no reservation, and needs only time.
 */
export function admit(step: Step, brief: Brief, call?: Reservation): boolean {
  const { state, now } = step
  if (awaitsPerson(state, brief) || !step.takeTurn()) {
    state.blocked.add(brief)
    return false
  }
  for (const budget of [...lineage(brief).map(nodeBudget), runBudget(state)]) {
    const { reserved } = budget.brief.account
    const claims = {
      cost: reserved.cost + (call?.cost ?? 0),
      tokens: reserved.tokens + (call?.tokens ?? 0),
      modelCalls: reserved.calls + 1,
      time: 1,
    }
    for (const limit of call ? LIMIT_NAMES : (['time'] as const)) {
      const allowed = budget.limits[limit]
      if (allowed === undefined) continue
      const needed = usedOf(state, budget, limit, now) + claims[limit]
      if (needed <= allowed) continue
      if (reserved.calls > 0) crowdOut(state, brief, budget)
      else {
        bite(step, budget, limit, needed)
        if (budget.owner === 'run') state.blocked.add(brief)
      }
      return false
    }
  }
  if (!call || claimOf(state) + call.cost <= (step.terms.ceiling ?? Number.POSITIVE_INFINITY)) return true
  state.unfunded.set(brief, call.cost)
  return false
}

/** A call is in flight under the budget, so one will end, and ease it. */
function crowdOut({ crowdedOut, eased }: RunState, brief: Brief, { brief: holder }: Budget): void {
  if (!crowdedOut.get(holder)?.add(brief)) crowdedOut.set(holder, new Set([brief]))
  eased.delete(holder)
}

/**
 * The briefs that wait under a limit which has eased, each to be moved before the next. The first that is crowded out
 * again keeps its place and ends the look, so the end of a call costs the same however many wait.
 */
export function* whoMayFit({ crowdedOut, eased }: RunState): Generator<Brief> {
  for (const holder of eased) {
    const queue = crowdedOut.get(holder) ?? new Set()
    for (const brief of queue) {
      yield brief
      if (!eased.has(holder)) break
      queue.delete(brief)
    }
    eased.delete(holder)
  }
}

/** The dollars that a run has spent, and that its calls in flight could add. */
export function claimOf(state: RunState): number {
  const { usage, reserved } = rootBrief(state).account
  return usage.cost + reserved.cost
}

/** The run is at a limit, or is a fork whose plan above this brief has yet to be approved again. */
function awaitsPerson(state: RunState, brief: Brief): boolean {
  if (openEscalationOf(rootBrief(state), 'limit')) return true
  return state.fork !== undefined && lineage(brief).some((each) => openEscalationOf(each, 'plan-approval'))
}

export function bite(step: Step, budget: Budget, limit: keyof Limits, needed: number): void {
  const { brief, limits, owner } = budget
  const subject = owner === 'run' ? 'The run' : brief.node.name
  const allowed = formatLimit(limit, limits[limit] ?? 0)
  const used = formatLimit(limit, usedOf(step.state, budget, limit, step.now))
  const reason =
    limit === 'time' || limit === 'modelCalls'
      ? `${subject} has reached its limit of ${allowed}.`
      : `${subject} has used ${used} of its limit of ${allowed}. The next call could bring that to ${formatLimit(limit, needed)}.`
  if (owner === 'node') fail(step, brief, reason)
  else step.escalate(brief, { kind: 'limit', reason, limit, limits: step.state.limits, needed })
}

export function formatLimit(limit: keyof Limits, amount: number): string {
  switch (limit) {
    case 'cost':
      return `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 4 })}`
    case 'tokens':
      return formatCount(amount, 'token')
    case 'modelCalls':
      return formatCount(amount, 'model call')
    case 'time':
      return formatDuration(amount)
  }
}
