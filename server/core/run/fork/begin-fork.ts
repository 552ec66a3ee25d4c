/**
 * A fork is a new run whose journal begins as a copy of another's. What had finished is kept, a supervisor that was
 * waiting for subtasks goes on waiting, and every other open brief is redone.
 */
import { childrenOf, type NodeIndex, type TreeNode } from '../../tree/tree'
import { TreelineError } from '../../treeline-error'
import { advance } from '../decide/advance'
import { outdateSubtasks, reset, stop, withdraw } from '../decide/settle'
import { Step, type Terms } from '../decide/step'
import { endBackoffs } from '../decide/timers'
import type { RunStart } from '../events'
import { fold } from '../fold/apply'
import { attemptOf, briefById, lineage, rootBrief, usedBriefs } from '../lookup'
import { callsModel } from '../modes/rules-of'
import type { Brief, RunState } from '../state'
import { noUsage } from '../usage'
import { type Cut, findCut } from './cut'
import { inherit } from './inherit'

const REASON = 'The run was forked here.'

type Edit = Pick<Brief, 'task' | 'inputs'>

export interface ForkOrder extends Pick<RunStart, 'runId' | 'setup' | 'source' | 'by'> {
  seq: number
  /** In place of the task of the brief that the event `seq` is about. */
  task?: string
  /** Likewise, of its inputs. An empty text removes them. */
  inputs?: string
}

export function beginFork(original: RunState, order: ForkOrder, now: number, terms?: Terms): RunState {
  const { runId, setup, source, by, seq } = order
  const cut = findCut(original, seq)
  const edit = editOf(cut, order)
  // With another request nothing can be kept, and the run should be listed under the new one.
  const request = cut.brief?.parent ? undefined : edit?.task
  const length = request === undefined ? cut.length : rootBrief(original).id
  const state = fold(
    original.events
      .slice(0, length)
      .map((event) => (event.type === 'run.started' ? { ...event, runId, request: request ?? event.request } : event)),
  )

  const cutAt = state.events.at(-1)?.at ?? now
  interrupt(new Step(state, cutAt))
  const earlierNodes = state.nodes
  const step = new Step(state, Math.max(now, cutAt), terms)
  step.emit({ type: 'run.forked', from: { runId: original.start.runId, seq }, setup, source, by })
  inherit(step, original, length)

  const point = cut.brief && briefById(state, cut.brief.id)
  takeOver(step, rootBrief(state), { earlierNodes, point })
  if (point?.parent && edit) rewrite(step, point, edit)
  for (const brief of state.unsettled) askAgainForApproval(step, brief)
  advance(step)
  return state
}

function editOf({ brief, isVerdict }: Cut, order: ForkOrder): Edit | undefined {
  if (order.task === undefined && order.inputs === undefined) return undefined
  if (!brief || isVerdict) {
    throw new TreelineError('bad-input', `Event ${order.seq} is not about a handoff, so it has no task to replace.`)
  }
  const { task = brief.task, inputs = brief.inputs } = order
  if (inputs && !brief.parent) throw new TreelineError('bad-input', 'The request has no inputs. Put them in the task.')
  return task === brief.task && (inputs ?? '') === (brief.inputs ?? '')
    ? undefined
    : { task, inputs: inputs || undefined }
}

/** What was under way at the cut went on in the original, and so never ends here. */
function interrupt(step: Step): void {
  const { callsInFlight, openEscalations, toolUses } = step.state
  for (const { brief } of [...callsInFlight.values()]) {
    step.on(brief, { type: 'call.aborted', reason: REASON, usage: noUsage() })
  }
  for (const record of [...openEscalations]) withdraw(step, record, REASON)
  endBackoffs(step)
  for (const { id, brief, returned, closed } of toolUses.values()) {
    if (!returned && !closed) step.on(brief, { type: 'tool.closed', toolUse: id, outcome: 'withdrawn', note: REASON })
  }
}

function takeOver(step: Step, brief: Brief, fork: { earlierNodes: NodeIndex; point?: Brief }): void {
  const { node } = brief
  const unsettled = unsettledSubtasks(brief)
  const isAlike = brief.order.node === node.name && worksAlike(fork.earlierNodes, step.state.nodes, node.name)
  if (isAlike && unsettled.length > 0 && brief !== fork.point) {
    for (const child of unsettled) {
      if (childrenOf(node).includes(child.node.name)) takeOver(step, child, fork)
      else stop(step, child, `${child.node.name} is no longer in the team of ${node.name}.`)
    }
    answerInterrupted(step, brief)
    return
  }
  if (brief.attempt) reset(step, brief, 'fork', REASON)
  if (!isAlike) outdateSubtasks(step, brief, Number.POSITIVE_INFINITY, `${node.name} works in another way now.`)
}

/** A model can be told that its team has changed. Code has laid its plan out by the team as it was. */
function worksAlike(before: NodeIndex, after: NodeIndex, name: string): boolean {
  const describe = (nodes: NodeIndex, node: TreeNode | undefined) => {
    if (node?.kind !== 'supervisor') return node?.kind
    return JSON.stringify([
      node.mode,
      callsModel(node) || node.children.map((child) => [child, nodes.get(child)?.uses]),
    ])
  }
  return describe(before, before.get(name)) === describe(after, after.get(name))
}

function unsettledSubtasks({ open, pending }: Brief): Brief[] {
  return [...open, ...pending].filter(({ role }) => role === 'work').sort((a, b) => a.id - b.id)
}

function answerInterrupted(step: Step, brief: Brief): void {
  const { calls = [], results, briefs } = attemptOf(brief).turn ?? {}
  for (const { id } of calls.filter((call) => !results?.has(call.id) && !briefs?.has(call.id))) {
    step.answer(brief, id, 'This call was interrupted. Make it again if you still need it.', { isError: true })
  }
}

function rewrite(step: Step, brief: Brief, edit: Edit): void {
  const gone = lineage(brief).findLast(({ status }) => status === 'stopped')
  if (gone) {
    throw new TreelineError(
      'bad-input',
      `The team of ${gone.parent?.node.name} has changed too much in that revision to keep this brief. ` +
        'Leave the task as it is, or fork from a handoff further up.',
    )
  }
  step.on(brief, { type: 'brief.rewritten', ...edit })
  outdateSubtasks(step, brief, Number.POSITIVE_INFINITY, 'Its supervisor has another task now.')
}

/** A fork inherits no approval. Until this one is given, no model is called beneath the supervisor. */
function askAgainForApproval(step: Step, brief: Brief): void {
  const unsettled = unsettledSubtasks(brief)
  if (brief.node.kind !== 'supervisor' || !brief.node.approvePlan || unsettled.length === 0) return
  const [toolCall] = attemptOf(brief).turn?.briefs.keys() ?? []
  step.escalate(brief, {
    kind: 'plan-approval',
    toolCall,
    carriedOver: true,
    reason: 'This fork goes on with what was left of the plan.',
    subtasks: unsettled.map((child) => {
      const { node, name, constraints, expect } = child.order
      const uses = usedBriefs(step.state, child).map(({ order }) => order.name)
      return { to: node, id: name, task: child.task, inputs: child.inputs, uses, constraints, expect }
    }),
  })
}
