import type { EventOf, RunEvent } from '../run/events'
import { apply, fold } from '../run/fold/apply'
import { briefById, isSettled, isStruckBy, lineage, required, rootBrief, usedBriefs } from '../run/lookup'
import type { Brief, RunState } from '../run/state'
import { statusOf } from '../run/status'
import { addUsage, noUsage, type Usage } from '../run/usage'
import { type Problem, problemIn } from './problems'
import { noSpending, noteSpending, type Spendings } from './spending'
import { addPause, type Pause } from './time-scale'

/** A run's state, with the indexes that only a watcher needs. Like the state, it changes in place. */
export interface RunView {
  state: RunState
  /** By brief: its own events, the briefs that it issued, and the crashes that struck it. */
  histories: Map<number, RunEvent[]>
  /** By brief, for those that had any. */
  problems: Map<number, Set<Problem>>
  /** By brief, the siblings whose results it was given. */
  sources: Map<number, Set<Brief>>
  tallies: Map<string, NodeTally>
  spending: Spendings
  pauses: Pause[]
  /** The crashes that struck no brief, and so are in no history. */
  idleCrashes: EventOf<'node.crashed'>[]
  policyChanges: EventOf<'policies.changed'>[]
}

export interface NodeTally {
  /** Without its judges, which bear its name but are not the node. */
  briefs: Brief[]
  /** Those that have not settled, or still have an escalation open. */
  underWay: Set<Brief>
  restarts: number
  /** With all beneath it, and with failed attempts. In a fork, these two count from the fork. */
  usage: Usage
}

/** `events` is a run's journal from its start. */
export function viewOf(events: readonly RunEvent[]): RunView {
  const state = fold(events.slice(0, 1))
  const view: RunView = {
    state,
    histories: new Map(),
    problems: new Map(),
    sources: new Map(),
    tallies: new Map(),
    spending: noSpending(),
    pauses: [],
    idleCrashes: [],
    policyChanges: [],
  }
  for (const event of events.slice(1)) advance(view, event)
  return view
}

export function advance(view: RunView, event: RunEvent): void {
  const { state } = view
  const since = lastEvent(state).at
  const cause = pauseBefore(state, event)
  if (cause) addPause(view.pauses, { cause, from: since, to: event.at }, cause === 'fork' ? 0 : undefined)
  apply(state, event)
  const problem = problemIn(event)
  const concerned = briefsConcerned(state, event)
  const [own] = concerned
  tally(view, event, own)
  if (event.type === 'brief.issued' && own?.replaces) note(view.problems, own.replaces, 'replaced')
  if (event.type === 'policies.changed') view.policyChanges.push(event)
  if (event.type === 'node.crashed' && !own) view.idleCrashes.push(event)
  for (const brief of concerned) {
    if (!view.histories.get(brief.id)?.push(event)) view.histories.set(brief.id, [event])
    if (problem) note(view.problems, brief, problem)
    if (event.type === 'attempt.started' || event.type === 'attempt.resumed') {
      for (const used of usedBriefs(state, brief)) note(view.sources, brief, used)
    }
  }
}

export function lastEvent(state: RunState): RunEvent {
  return state.events.at(-1) ?? state.start
}

export function historyOf(view: RunView, brief: Brief): readonly RunEvent[] {
  return view.histories.get(brief.id) ?? []
}

/** Its subtasks and the examiners of its results, in the order issued. */
export function briefsBeneath({ children, examiners }: Brief): readonly Brief[] {
  return examiners.length === 0 ? children : [...children, ...examiners].sort((a, b) => a.id - b.id)
}

export function tallyOf(view: RunView, node: string): NodeTally {
  const found = view.tallies.get(node) ?? { briefs: [], underWay: new Set<Brief>(), restarts: 0, usage: noUsage() }
  view.tallies.set(node, found)
  return found
}

function note<Fact>(index: Map<number, Set<Fact>>, { id }: Brief, fact: Fact): void {
  if (!index.get(id)?.add(fact)) index.set(id, new Set([fact]))
}

function pauseBefore(state: RunState, event: RunEvent): Pause['cause'] | undefined {
  if (event.type === 'run.forked') return 'fork'
  if (state.isQueued && rootBrief(state).account.busy === 0) return 'queue'
  if (event.type === 'run.resumed') return 'downtime'
  return state.openEscalations.size > 0 && statusOf(state) === 'waiting' ? 'person' : undefined
}

function tally(view: RunView, event: RunEvent, brief: Brief | undefined): void {
  if (event.type === 'run.forked') {
    for (const each of view.tallies.values()) Object.assign(each, { restarts: 0, usage: noUsage() })
    view.spending = noSpending()
  }
  if ('started' in event) for (const name of event.started) tallyOf(view, name).restarts += 1
  if (!brief) return

  if ('usage' in event) {
    noteSpending(view.spending, brief, event.usage)
    for (const { node, role } of lineage(brief))
      if (role !== 'judge') addUsage(tallyOf(view, node.name).usage, event.usage)
  }
  if (brief.role === 'judge') return
  const { briefs, underWay } = tallyOf(view, brief.node.name)
  if (event.seq === brief.id) briefs.push(brief)
  if (isSettled(brief) && brief.escalations.every(({ end }) => end)) underWay.delete(brief)
  else underWay.add(brief)
}

/** The event's own brief comes first. */
export function briefsConcerned(state: RunState, event: RunEvent): Brief[] {
  switch (event.type) {
    case 'brief.issued': {
      const brief = briefById(state, event.seq)
      return brief.parent ? [brief, brief.parent] : [brief]
    }
    case 'escalation.opened':
      return [briefById(state, event.escalation.brief)]
    case 'escalation.decided':
    case 'escalation.withdrawn':
      return [required(state.escalations.get(event.escalation), 'such escalation').brief]
    case 'node.crashed':
      return briefsStruck(state, event)
    default:
      return 'brief' in event ? [briefById(state, event.brief)] : []
  }
}

/** The open briefs of the node that crashed, or just the one that brought it down, and of those that gave up. */
function briefsStruck(state: RunState, crash: EventOf<'node.crashed'>): Brief[] {
  return [...state.unsettled].filter(
    (brief) => brief.status === 'open' && brief.role !== 'judge' && isStruckBy(crash, brief),
  )
}
