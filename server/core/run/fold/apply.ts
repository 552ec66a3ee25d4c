import { indexNodes } from '../../tree/tree'
import { TreelineError } from '../../treeline-error'
import { type EventOf, JOURNAL_FORMAT, type RunEvent } from '../events'
import { briefById, promptKey } from '../lookup'
import { Ranking } from '../ranking'
import type { RunState } from '../state'
import { applyBriefEvent, applyIssue } from './apply-brief'
import { applyCallEvent, unblock } from './apply-call'
import { applyEscalationEvent } from './apply-escalation'
import { applyFork, applyInheritedWrite } from './apply-fork'
import { applyToolEvent, indexWrite } from './apply-tool'

/** The state of a run after `events`, which are its journal from the start. */
export function fold(events: readonly RunEvent[]): RunState {
  const [start] = events
  if (start?.type !== 'run.started') throw new Error('A journal begins with run.started.')
  const state = initialState(start)
  for (const { node, tool, args } of start.earlierWrites ?? []) {
    const write = { id: start.seq, node, tool: { ref: tool, name: tool }, proposed: args, args, repeatedBy: [] }
    indexWrite(state, { ...write, status: 'sent' }, args)
  }
  for (const event of events.slice(1)) apply(state, event)
  return state
}

export function apply(state: RunState, event: RunEvent): void {
  const previous = state.events.at(-1) ?? event
  if (event.seq !== previous.seq + 1) throw new Error(`Event ${event.seq} cannot follow event ${previous.seq}.`)
  state.events.push(event)

  switch (event.type) {
    case 'run.started':
      throw new Error('A run starts once.')
    case 'run.queued':
      state.isQueued = true
      return
    case 'run.resumed':
      state.downtime += event.at - previous.at
      state.isQueued = false
      unblock(state)
      return
    case 'run.restored':
      state.restoredAt = event.restoredAt
      return
    case 'run.forked':
      state.isQueued = false
      applyFork(state, event)
      return
    case 'write.inherited':
      applyInheritedWrite(state, event)
      return
    case 'answer.inherited':
      state.inherited.answers.push(event)
      return
    case 'run.ended':
      state.end = event
      state.isQueued = false
      return
    case 'limits.raised':
      state.limits = event.limits
      return
    case 'policies.changed':
      for (const [ref, tool] of state.tools) state.tools.set(ref, { ...tool, ...event.policies[ref] })
      return
    case 'prompt.written':
      state.prompts.set(promptKey(event.node, event.role), event.prompt)
      return
    case 'node.crashed':
      state.crashes.push(event)
      for (const name of [event.node, ...event.stopped]) state.down.add(name)
      if (event.restartedBy !== undefined) {
        state.restartCount += 1
        state.restarts.set(event.restartedBy, [...(state.restarts.get(event.restartedBy) ?? []), event.at])
      }
      startNodes(state, event.started)
      return
    case 'node.revived':
      startNodes(state, event.started)
      return
    case 'brief.issued':
      applyIssue(state, event)
      return
    case 'escalation.opened':
    case 'escalation.decided':
    case 'escalation.withdrawn':
      applyEscalationEvent(state, event)
      return
  }

  const brief = briefById(state, event.brief)
  state.agenda.add(brief)
  if (isAbout('call', event)) applyCallEvent(state, brief, event)
  else if (isAbout('tool', event)) applyToolEvent(state, brief, event)
  else applyBriefEvent(state, brief, event)
}

function isAbout<Subject extends string>(
  subject: Subject,
  event: RunEvent,
): event is Extract<RunEvent, { type: `${Subject}.${string}` }> {
  return event.type.startsWith(subject)
}

function startNodes(state: RunState, names: readonly string[]): void {
  for (const name of names) {
    state.down.delete(name)
    state.restarts.delete(name)
  }
}

function initialState(start: EventOf<'run.started'>): RunState {
  if (start.format > JOURNAL_FORMAT) {
    throw new TreelineError('unavailable', 'This run was recorded by a newer Treeline. Upgrade to open it.')
  }
  const { tree, tools } = start.setup
  return {
    start,
    inherited: { writes: new Map(), answers: [] },
    events: [start],
    nodes: indexNodes(tree),
    tools: new Map(tools.map((tool) => [tool.ref, tool])),
    limits: tree.limits,
    isQueued: false,
    downtime: 0,
    prompts: new Map(),
    toolless: new Set(),
    briefs: new Map(),
    unsettled: new Set(),
    callsInFlight: new Map(),
    callsTo: new Map(),
    toolUses: new Map(),
    toolsInFlight: new Set(),
    queuedTools: new Map(),
    postponedTools: new Ranking(),
    backingOff: new Ranking(),
    timed: new Ranking(),
    writes: new Map(),
    escalations: new Map(),
    openEscalations: new Set(),
    down: new Set(),
    restarts: new Map(),
    crashes: [],
    restartCount: 0,
    agenda: new Set(),
    blocked: new Set(),
    crowdedOut: new Map(),
    eased: new Set(),
    unfunded: new Map(),
    queues: new Map(),
  }
}
