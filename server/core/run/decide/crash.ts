/** Turns a restart plan, which is about nodes, into what happens to their briefs. No model is asked. */
import { formatCount } from '../../format'
import { planRestart, type RestartPlan, startOrder } from '../../supervision/plan-restart'
import { formatDuration } from '../../tree/duration'
import { TreelineError } from '../../treeline-error'
import { attemptOf, lineage, peersOf } from '../lookup'
import { callsModel, rulesOf } from '../modes/rules-of'
import type { Brief, RunState } from '../state'
import { abortCall } from './calls'
import { roundOf } from './rounds'
import { fail, outdate, outdateSubtasks, outdateUsers, reset } from './settle'
import type { Step } from './step'

/** A judge or a checker has no supervisor to set this. */
const EXAMINER_RESTARTS = 3

/** The Crash button: all the node's open briefs end, and one restart is used even if it has none. */
export function pressCrash(step: Step, node: string, by: string): void {
  const { nodes, down } = step.state
  if (!nodes.has(node)) throw new TreelineError('bad-input', `This run's tree has no node named "${node}".`)
  if (down.has(node)) throw new TreelineError('conflict', `${node} is already down.`)
  crash(step, node, 'A person crashed it.', { by })
}

export function crashBrief(step: Step, brief: Brief, reason: string): void {
  if (brief.role === 'work') crash(step, brief.node.name, reason, { culprit: brief })
  else restartExaminer(step, brief, reason)
}

/** Starts a tree afresh, from `top` down. */
export function revive(step: Step, top: string): void {
  step.emit({ type: 'node.revived', node: top, started: startOrder(step.state.nodes, [top]) })
}

function crash(step: Step, node: string, reason: string, { culprit, by }: { culprit?: Brief; by?: string }): void {
  const { state, now } = step
  const involved = (name: string) => briefsOf(culprit ? lineage(culprit) : state.unsettled, name)
  const earlierCrashes = (name: string) => Math.max(0, ...involved(name).map((brief) => brief.crashes))
  const plan = planRestart(state.nodes, state, { node, at: now, earlierCrashes })
  step.emit({ type: 'node.crashed', node, brief: culprit?.id, reason, by, ...plan })

  const top = plan.gaveUp.at(-1) ?? node
  const cause = describeCrash(state, node, reason, plan)
  const { restartedBy } = plan
  if (restartedBy === undefined) {
    for (const brief of briefsOf(state.unsettled, top)) {
      if (brief.role === 'work') fail(step, brief, cause)
      else restartExaminer(step, brief, cause)
    }
    const isChecker = top !== state.start.setup.tree.root && state.nodes.get(top)?.parent === undefined
    if (isChecker) revive(step, top)
    return
  }

  const ended = top === node ? involved(node) : briefsOf(state.unsettled, top)
  const affected = new Set([...involved(restartedBy), ...ended.flatMap((brief) => brief.parent ?? [])])
  for (const brief of ended) reset(step, brief, 'crash', cause)

  const supervisor = state.nodes.get(restartedBy)
  if (supervisor?.kind !== 'supervisor' || supervisor.strategy === 'one-for-one') return
  const group = new Set([top, ...plan.stopped])
  const because = `Restarted with ${top} (${supervisor.strategy}).`
  for (const brief of briefsOf(state.unsettled, restartedBy)) {
    for (const child of [...brief.open].filter((each) => each.role === 'work' && state.down.has(each.node.name))) {
      fail(step, child, `Stopped with ${top} (${supervisor.strategy}). It is temporary, so it is not restarted.`)
    }
    if (affected.has(brief) && !brief.result) redoGroup(step, brief, group, because)
  }
}

/** The group's open and accepted work for this brief is done again, and its supervisor waits for the new results. */
function redoGroup(step: Step, brief: Brief, group: ReadonlySet<string>, reason: string): void {
  // A router's choice from before a restart is no longer part of its work.
  const current = rulesOf(brief.node)?.next ? roundOf(brief, attemptOf(brief)) : brief.children
  const inGroup = current.filter(
    ({ node, status, replacedBy }) =>
      group.has(node.name) && !step.state.down.has(node.name) && !replacedBy && ['open', 'accepted'].includes(status),
  )
  const redone = inGroup.some((child) => peersOf(child).length > 0) ? cutHandoffs(step, current, inGroup) : inGroup
  for (const child of redone.toReversed()) {
    // Code would only hand up again what it had accepted before.
    if (child.status === 'accepted' && !callsModel(child.node)) {
      outdateSubtasks(step, child, Number.POSITIVE_INFINITY, reason)
    }
    reset(step, child, 'restart', reason)
  }
  for (const child of redone) outdateUsers(step, child, `It used "${child.order.name}", which is being redone.`)
  const call = brief.attempt?.call
  if (call && redone.length > 0) abortCall(step, call, 'Results that it was given are being redone.')
}

/** In a swarm each brief follows from the one before it, so only the first can be redone, and the rest are stale. */
function cutHandoffs(step: Step, round: readonly Brief[], [first]: readonly Brief[]): Brief[] {
  if (!first) return []
  for (const later of round.filter(({ id, status }) => id > first.id && status !== 'stale')) {
    outdate(step, later, `It follows from a handoff by ${first.node.name}, which is being redone.`)
  }
  return [first]
}

function restartExaminer(step: Step, brief: Brief, reason: string): void {
  if (brief.crashes < EXAMINER_RESTARTS) reset(step, brief, 'crash', reason)
  else fail(step, brief, reason)
}

/** A judge bears the name of the node that it judges, but is not that node. */
function briefsOf(briefs: Iterable<Brief>, node: string): Brief[] {
  return [...briefs].filter((brief) => brief.node.name === node && brief.status === 'open' && brief.role !== 'judge')
}

function describeCrash(state: RunState, node: string, reason: string, { gaveUp }: RestartPlan): string {
  const surrenders = gaveUp.map((name) => {
    const supervisor = state.nodes.get(name)
    if (supervisor?.kind !== 'supervisor') return ''
    const { maxRestarts, restartWindow } = supervisor
    return ` ${name} gave up: it allows ${formatCount(maxRestarts, 'restart')} in ${formatDuration(restartWindow)} or for one brief.`
  })
  return `${node} crashed. ${reason}${surrenders.join('')}`
}
