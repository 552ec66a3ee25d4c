import { isJsonObject, parseJson } from '../json'
import type { EventOf, RunEvent } from '../run/events'
import { briefById, required, usedBriefs } from '../run/lookup'
import type { ToolCall } from '../run/model-call'
import type { Brief, Call, EscalationRecord, Result, RunState, ToolUse, Write } from '../run/state'
import { spell, wordsOf } from '../run/text'
import { historyOf, type RunView } from './run-view'

/** One thing that happened to a brief. Its `id` is the `seq` of the event that began it. */
export type Step = { id: number } & (
  | { kind: 'call'; call: Call; moves: Move[] }
  /** Briefs issued by rule and not by a model: a pipeline's, or those of checks. */
  | { kind: 'briefs'; briefs: Brief[] }
  | { kind: 'result'; result: Result }
  | { kind: 'tool'; use: ToolUse }
  | { kind: 'escalation'; record: EscalationRecord }
  | { kind: 'event'; event: ToldEvent }
)

export type ToldEvent = EventOf<
  | 'node.crashed'
  | 'brief.reset'
  | 'brief.rewritten'
  | 'brief.revised'
  | 'brief.settled'
  | 'call.postponed'
  | 'call.held'
  | 'tool.postponed'
  | 'turn.wasted'
>

/** What a model decided with one of its tool calls, and what came of it. */
export interface Move {
  toolCall: ToolCall
  /** The subtask or the node that it names. */
  subject?: string
  reason?: string
  briefs: Brief[]
  /** Whether it called a connection's tool, which is then a step of its own. */
  usedTool: boolean
  /** What the model was told, if the call was turned down. */
  refusal?: string
}

/** All that happened to one brief, in order. */
export function storyOf(view: RunView, brief: Brief): Step[] {
  const { state } = view
  const calls = new Map(callsOf(brief).map((call) => [call.id, call]))
  const results = new Map(brief.results.map((result) => [result.given.seq, result]))
  const steps: Step[] = []
  // Models reuse the ids of tool calls, so an id is looked for only in the latest turn.
  let moves: Move[] = []
  const moveFor = (toolCall?: string) => moves.find((move) => move.toolCall.id === toolCall)

  function tell(event: RunEvent): Step | undefined {
    const id = event.seq
    switch (event.type) {
      case 'call.started': {
        const call = required(calls.get(id), 'such call')
        moves = movesOf(call)
        return { id, kind: 'call', call, moves }
      }
      case 'brief.issued': {
        if (id === brief.id) return
        const issued = briefById(state, id)
        const last = steps.at(-1)
        const isSameWave = last?.kind === 'briefs' && last.briefs[0]?.wave === issued.wave
        const group = moveFor(event.toolCall) ?? (isSameWave ? last : undefined)
        group?.briefs.push(issued)
        return group ? undefined : { id, kind: 'briefs', briefs: [issued] }
      }
      case 'tool.requested': {
        const move = moveFor(event.toolCall)
        if (move) move.usedTool = true
        return { id, kind: 'tool', use: required(state.toolUses.get(id), 'such tool use') }
      }
      case 'tool.answered': {
        const move = moveFor(event.toolCall)
        if (move && event.isError) move.refusal = spell(state.events, event.output)
        return
      }
      case 'result.given':
        return { id, kind: 'result', result: required(results.get(id), 'such result') }
      case 'escalation.opened':
        return { id, kind: 'escalation', record: required(state.escalations.get(event.escalation.id), 'escalation') }
      case 'node.crashed':
      case 'brief.reset':
      case 'brief.rewritten':
      case 'brief.revised':
      case 'brief.settled':
      case 'call.postponed':
      case 'call.held':
      case 'tool.postponed':
      case 'turn.wasted':
        return { id, kind: 'event', event }
    }
  }

  for (const event of historyOf(view, brief)) {
    const step = tell(event)
    if (step) steps.push(step)
  }
  return steps
}

export function callsOf(brief: Brief): Call[] {
  return brief.attempts.flatMap((attempt) => attempt.calls)
}

/** The briefs whose results it was given, even if they have been replaced since, or else those that it waits for. */
export function sourcesOf(view: RunView, brief: Brief): Brief[] {
  const given = brief.status === 'pending' ? undefined : view.sources.get(brief.id)
  return [...(given ?? new Set(usedBriefs(view.state, brief)))]
}

/** What it could not start without: its sources, and the brief that comes before it. */
export function needsOf(view: RunView, brief: Brief): Brief[] {
  const { after } = brief.order
  return [...(after === undefined ? [] : [briefById(view.state, after)]), ...sourcesOf(view, brief)]
}

/** What a reply says, unless that became a result: words beside its tool calls, or in place of one. */
export function remarksOf({ brief, end }: Call): string {
  if (end?.type !== 'call.replied') return ''
  const pieces = brief.results.flatMap(({ given }) => given.result)
  return pieces.some((piece) => typeof piece === 'object' && piece.seq === end.seq) ? '' : wordsOf(end.content).trim()
}

/** The checks that were made of a result, each with the judge, checker or tool use that made it. */
export function checksOf(brief: Brief, result: Result) {
  return result.checks.map(({ seq, check, outcome, detail }) => {
    const madeIt = (request: { seq: number; check?: number }) =>
      request.check === check && request.seq > result.given.seq && request.seq < seq
    return {
      id: seq,
      check: required(result.criteria[check], 'such check'),
      outcome,
      detail,
      examiner: brief.examiners.findLast(({ order }) => madeIt(order)),
      toolUse: brief.toolUses.findLast(({ request }) => madeIt(request)),
    }
  })
}

/** The writes that a person turned down, which an answer may not own up to. */
export function rejectedWrites(state: RunState): ToolUse[] {
  return [...state.toolUses.values()].filter((use) => use.status === 'rejected' && use.tool.effect !== 'read')
}

/** The writes that this run sent, in order. A fork lists its original's apart. */
export function sentWrites(state: RunState): ToolUse[] {
  return [...state.toolUses.values()].filter(
    ({ sent, tool }) => sent && sent.seq > (state.fork?.seq ?? 0) && tool.effect !== 'read',
  )
}

/** Who let a tool call through, if it needed anyone. */
export function approverOf({ id, brief }: Write): string | undefined {
  const record = brief?.escalations.find(
    ({ escalation }) => escalation.kind === 'tool-approval' && escalation.toolUse === id,
  )
  return record?.end?.type === 'escalation.decided' && record.end.decision === 'approve' ? record.end.by : undefined
}

function movesOf({ end }: Call): Move[] {
  if (end?.type !== 'call.replied' || end.kept === false) return []
  return end.content
    .filter((part) => part.type === 'tool-call')
    .map((toolCall) => {
      const input = parseJson(toolCall.input)
      const args = isJsonObject(input) ? input : {}
      const [subject, reason] = [args.id ?? args.to, args.reason ?? args.corrections].map((value) =>
        typeof value === 'string' ? value : undefined,
      )
      return { toolCall, subject, reason, briefs: [], usedTool: false }
    })
}
