/** Questions about a run's state that the fold, `decide` and the views all ask. */
import { canonicalJson, type JsonObject } from '../json'
import { childrenOf, type TreeNode } from '../tree/tree'
import type { EscalationKind } from './escalation'
import type { EventOf, Role } from './events'
import type { Attempt, Brief, EscalationRecord, RunState } from './state'

/** For what the journal's own order guarantees. A miss is a fault in Treeline, or a damaged journal. */
export function required<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`The journal has no ${what}.`)
  return value
}

export function briefById(state: RunState, id: number): Brief {
  return required(state.briefs.get(id), 'such brief')
}

export function rootBrief(state: RunState): Brief {
  return required(state.briefs.values().next().value, 'first brief')
}

export function attemptOf(brief: Brief): Attempt {
  return required(brief.attempt, 'attempt at this brief')
}

/** The brief, then each one above it. */
export function lineage(brief: Brief): Brief[] {
  const briefs: Brief[] = []
  for (let each: Brief | undefined = brief; each; each = each.parent) briefs.push(each)
  return briefs
}

export function isSettled(brief: Brief): boolean {
  return brief.status !== 'pending' && brief.status !== 'open'
}

/** The briefs whose results it gets. One that has been replaced since gives way to its replacement. */
export function usedBriefs(state: RunState, brief: Brief): Brief[] {
  return (brief.order.uses ?? []).map((id) => {
    let used = briefById(state, id)
    while (used.replacedBy && used.replacedBy.id > brief.id) used = used.replacedBy
    return used
  })
}

/** The briefs that must settle before it begins. */
export function needsOf(state: RunState, brief: Brief): Brief[] {
  const { after } = brief.order
  return after === undefined ? usedBriefs(state, brief) : [briefById(state, after), ...usedBriefs(state, brief)]
}

/** The accepted results that `context: history` adds to those that it uses. */
export function historyOf(state: RunState, brief: Brief): Brief[] {
  if (brief.node.context !== 'history') return []
  const used = usedBriefs(state, brief)
  const isCurrent = (each: Brief) => each.status === 'accepted' && !successorOf(each)
  return (brief.parent?.children ?? []).filter((each) => isCurrent(each) && !used.includes(each))
}

/** The latest brief that replaces it and has not come to nothing. */
export function successorOf({ replacedBy }: Brief): Brief | undefined {
  if (!replacedBy) return undefined
  const stands = replacedBy.status === 'accepted' || !isSettled(replacedBy)
  return successorOf(replacedBy) ?? (stands ? replacedBy : undefined)
}

/** How many models in a row, just before its present one, it left only because they were away. */
export function modelsFoundAway({ attempts, modelIndex }: Brief): number {
  const lastOther = attempts.slice(0, -1).findLastIndex(({ end, calls }) => {
    const last = calls.at(-1)?.end
    const wasAway = last?.type === 'call.failed' && ['busy', 'unreachable'].includes(last.fault.kind)
    return !(wasAway && end?.type === 'brief.reset' && end.cause === 'next-model')
  })
  return Math.min(modelIndex, attempts.length - 2 - lastOther)
}

/** Whether a crash ends this brief, if it is open: it is of a node that gave up, or is the one that crashed. */
export function isStruckBy(crash: EventOf<'node.crashed'>, { id, node }: Brief): boolean {
  return node.name === crash.node ? (crash.brief ?? id) === id : crash.gaveUp.includes(node.name)
}

export function promptKey(node: string, role: Role): string {
  return `${role}:${node}`
}

export function writeKey(tool: string, args: JsonObject): string {
  return `${tool} ${canonicalJson(args)}`
}

/** Whether `node` is `ancestor` or works beneath it. */
export function isWithin(state: RunState, node: TreeNode | undefined, ancestor: TreeNode): boolean {
  if (!node) return false
  if (node.name === ancestor.name) return true
  return node.parent !== undefined && isWithin(state, state.nodes.get(node.parent), ancestor)
}

/** The siblings that it may hand off to. */
export function peersOf({ parent, node, role }: Brief): string[] {
  const inSwarm = role === 'work' && parent?.node.kind === 'supervisor' && parent.node.mode === 'swarm'
  return inSwarm ? childrenOf(parent.node).filter((name) => name !== node.name) : []
}

export function openEscalationOf(brief: Brief, kind: EscalationKind): EscalationRecord | undefined {
  return brief.escalations.find(({ escalation, end }) => !end && escalation.kind === kind)
}
