/** All of the timeline's geometry. Positions are fractions of its width. */
import type { RunEvent } from '../run/events'
import { briefById, rootBrief } from '../run/lookup'
import type { Brief, RunState } from '../run/state'
import { statusOf } from '../run/status'
import { briefsBeneath, historyOf, lastEvent, type RunView } from './run-view'
import { addPause, type TimeScale, timeScale } from './time-scale'

export interface Row {
  brief: Brief
  depth: number
  /** Absent if it has nothing beneath it. */
  expanded?: boolean
}

/** `queued` and `open` are the brief's own life. The others are drawn over them. */
export type SpanKind = 'queued' | 'open' | 'call' | 'failed' | 'aborted' | 'tool' | 'back-off' | 'wait'

export type MarkKind = 'crash' | 'restart' | 'revision' | 'fault' | 'escalation' | 'fork'

/** Each `id` is the `seq` of the event that began it. */
export interface Track {
  spans: { id: number; kind: SpanKind; left: number; width: number; duration: number; unfinished: boolean }[]
  marks: { id: number; kind: MarkKind; left: number }[]
}

export interface TimelineLayout extends Pick<TimeScale, 'ticks' | 'markers'> {
  /** Worked out on demand, so that only the rows in view cost anything. */
  trackOf(brief: Brief): Track
  linkOf(source: Brief, user: Brief): Link
  /** Where the time given as `now` falls. */
  present: number
  /** Those of nodes that had no brief open, and so no row to show them. */
  idleCrashes: { id: number; node: string; left: number }[]
}

/** From the end of one brief to the start of one that needed it. */
export interface Link {
  left: number
  width: number
}

/** About the width of the thinnest bar. */
const FINEST = 0.004

/** A row for each brief, below the one that issued it. With `only`, just those briefs and the ones above them. */
export function timelineRows(state: RunState, collapsed: ReadonlySet<number>, only?: ReadonlySet<number>): Row[] {
  const shown = only && withThoseAbove(state, only)
  const rows: Row[] = []
  function add(brief: Brief, depth: number): void {
    const all = briefsBeneath(brief)
    const beneath = shown ? all.filter((each) => shown.has(each)) : all
    const expanded = beneath.length > 0 ? !collapsed.has(brief.id) : undefined
    rows.push({ brief, depth, expanded })
    if (expanded) for (const each of beneath) add(each, depth + 1)
  }
  if (shown?.size !== 0) add(rootBrief(state), 0)
  return rows
}

function withThoseAbove(state: RunState, ids: ReadonlySet<number>): Set<Brief> {
  const briefs = new Set(Array.from(ids, (id) => briefById(state, id)))
  for (const { parent } of briefs) if (parent) briefs.add(parent)
  return briefs
}

/** A replay passes the whole run's `scale`, so that its bars grow on an axis that stands still. */
export function layOutTimeline(view: RunView, now: number, scale?: TimeScale): TimelineLayout {
  const { state } = view
  const end = state.end?.at ?? Math.max(now, lastEvent(state).at + (scale ? 0 : 1))
  const { position, ticks, markers } = scale ?? scaleUntil(view, end)

  function linkOf(source: Brief, user: Brief): Link {
    const starts = historyOf(view, user).filter(({ type }) => type === 'attempt.started' || type === 'attempt.resumed')
    const given = starts.find(({ seq }) => seq > (source.settlement?.seq ?? Number.POSITIVE_INFINITY))
    const start = (given ?? (user.status === 'pending' ? undefined : starts[0]) ?? user.settlement)?.at ?? end
    const left = position(Math.min(source.settlement?.at ?? end, start))
    return { left, width: position(start) - left }
  }

  function trackOf(brief: Brief): Track {
    const history = historyOf(view, brief)
    const spans = spansOf(brief, history).map(({ id, kind, from, to }) => {
      const left = position(from)
      const until = to ?? Math.max(from, end)
      const unfinished = to === undefined && !state.end
      return { id, kind, left, width: Math.max(0, position(until) - left), duration: until - from, unfinished }
    })
    const marks = history.flatMap((event) => {
      const kind = markOf(event)
      return kind ? { id: event.seq, kind, left: position(event.at) } : []
    })
    return { spans: thinOut(spans), marks: thinOut(marks) }
  }

  const idleCrashes = view.idleCrashes.map(({ seq, node, at }) => ({ id: seq, node, left: position(at) }))
  return { ticks, markers, present: position(end), idleCrashes, trackOf, linkOf }
}

function scaleUntil({ state, pauses: past }: RunView, end: number): TimeScale {
  const status = statusOf(state)
  const pauses = [...past]
  const since = { from: lastEvent(state).at, to: end }
  if (status === 'waiting') addPause(pauses, { cause: 'person', ...since }, 0)
  else if (state.isQueued) addPause(pauses, { cause: 'queue', ...since })
  return timeScale(state.start.at, end, pauses, status === 'running')
}

/** Leaves out what would be drawn over one of its own kind, so that a row of thousands of calls stays light. */
function thinOut<Shape extends { kind: string; left: number; width?: number }>(shapes: Shape[]): Shape[] {
  const drawn = new Map<string, number>()
  return shapes.filter(({ kind, left, width = 0 }) => {
    const isSeen = width >= FINEST || left - (drawn.get(kind) ?? -1) >= FINEST
    if (isSeen) drawn.set(kind, left)
    return isSeen
  })
}

interface Span {
  id: number
  kind: SpanKind
  from: number
  to?: number
}

function spansOf(brief: Brief, history: readonly RunEvent[]): Span[] {
  const spans: Span[] = []
  /** Spans in one lane follow each other. */
  const lanes = new Map<string | number, Span>()

  for (const event of history) {
    const finish = (lane: string | number, as?: SpanKind) => {
      const span = lanes.get(lane)
      if (span) Object.assign(span, { to: event.at, kind: as ?? span.kind })
      lanes.delete(lane)
    }
    const begin = (lane: string | number, kind: SpanKind) => {
      finish(lane)
      const span = { id: event.seq, kind, from: event.at }
      lanes.set(lane, span)
      spans.push(span)
    }

    switch (event.type) {
      case 'brief.issued':
        if (event.seq === brief.id) begin('life', 'queued')
        break
      case 'brief.reset':
      case 'brief.revised':
        begin('life', 'queued')
        break
      case 'attempt.started':
      case 'attempt.resumed':
        begin('life', 'open')
        break
      case 'brief.settled':
        finish('life')
        break
      case 'call.started':
        begin('model', 'call')
        break
      case 'call.postponed':
        begin('model', 'back-off')
        break
      case 'call.held':
        begin('model', 'wait')
        break
      case 'call.replied':
      case 'call.released':
        finish('model')
        break
      case 'call.failed':
        finish('model', 'failed')
        break
      case 'call.aborted':
        finish('model', 'aborted')
        break
      case 'tool.sent':
        begin(event.toolUse, 'tool')
        break
      case 'tool.returned':
        finish(event.toolUse, event.isError && 'failed')
        break
      case 'tool.postponed':
        finish(event.toolUse, 'failed')
        begin(event.toolUse, 'back-off')
        break
      case 'tool.queued':
      case 'tool.closed':
        finish(event.toolUse)
        break
      case 'tool.lost':
        finish(event.toolUse, 'aborted')
        break
      case 'escalation.opened':
        begin(event.escalation.id, 'wait')
        break
      case 'escalation.decided':
      case 'escalation.withdrawn':
        finish(event.escalation)
    }
  }
  return spans
}

function markOf(event: RunEvent): MarkKind | undefined {
  switch (event.type) {
    case 'node.crashed':
      return 'crash'
    case 'brief.reset':
      return event.cause === 'crash' ? undefined : event.cause === 'fork' ? 'fork' : 'restart'
    case 'brief.rewritten':
      return 'fork'
    case 'brief.revised':
      return 'revision'
    case 'call.failed':
      return 'fault'
    case 'escalation.opened':
      return 'escalation'
  }
}
