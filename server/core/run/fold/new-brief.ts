import { newAccount } from '../account'
import type { EventOf } from '../events'
import { asChecker, judgeOf } from '../examiner'
import { briefById, required } from '../lookup'
import { Ranking } from '../ranking'
import type { Attempt, Brief, RunState } from '../state'
import { spell } from '../text'

export function newBrief(state: RunState, order: EventOf<'brief.issued'>): Brief {
  const parent = order.parent === undefined ? undefined : briefById(state, order.parent)
  const replaces = order.replaces === undefined ? undefined : briefById(state, order.replaces)
  return {
    id: order.seq,
    order,
    task: spell(state.events, order.task),
    inputs: order.inputs,
    ...castNode(state, order, parent),
    parent,
    status: 'pending',
    attempts: [],
    results: [],
    corrections: [],
    modelIndex: 0,
    turns: 0,
    revisions: 0,
    crashes: 0,
    stall: { length: 0, turn: 0 },
    account: newAccount(),
    children: [],
    named: new Map(),
    examiners: [],
    pending: new Set(),
    open: new Set(),
    unsettled: new Ranking(),
    candidates: new Ranking(),
    unreported: new Set(),
    wave: 0,
    waves: 0,
    neededBy: [...(replaces?.neededBy ?? [])],
    usedBy: [],
    replaces,
    tries: [],
    toolUses: [],
    escalations: [],
    writes: [],
    answers: [],
  }
}

function castNode(state: RunState, order: EventOf<'brief.issued'>, parent?: Brief): Pick<Brief, 'node' | 'role'> {
  const node = required(state.nodes.get(order.node), 'such node')
  const check = order.check === undefined ? undefined : parent?.node.checks[order.check]
  if (!check) return { node, role: 'work' }
  return check.kind === 'judge'
    ? { node: judgeOf(node, check.model), role: 'judge' }
    : { node: asChecker(node), role: 'checker' }
}

export function newAttempt(state: RunState, event: EventOf<'attempt.started'>): Attempt {
  const files = event.files && state.start.attachments?.filter(({ name }) => event.files?.includes(name))
  return {
    id: event.seq,
    startedAt: event.at,
    model: event.model,
    briefedAt: event.seq,
    messages: event.opening ? [{ role: 'user', text: spell(state.events, event.opening), files }] : [],
    measured: { tokens: 0, messages: 0 },
    calls: [],
    faults: 0,
    cutOff: false,
    asked: new Map(),
  }
}
