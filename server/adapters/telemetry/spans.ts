/** A finished run as spans, in OpenTelemetry's conventions for generative AI. */
import { connectionOf } from '@/server/core/run/equipment'
import type { EventOf, RunEvent } from '@/server/core/run/events'
import { fold } from '@/server/core/run/fold/apply'
import { ownEvents } from '@/server/core/run/fork/own-events'
import { briefById, lineage, required } from '@/server/core/run/lookup'
import type { Brief, Call, EscalationRecord, RunState, ToolUse } from '@/server/core/run/state'
import { summarize } from '@/server/core/run/status'
import { briefContent, callContent, runContent, toolContent } from './content'

/** The `id` of a run's own span. Any other is the `seq` of the event that began it. */
export const RUN_SPAN = 0

type Attributes = Record<string, string | string[] | number | boolean | undefined>

export interface Span {
  runId: string
  id: number
  parent?: number
  name: string
  start: number
  end: number
  /** Whether it is a request to a provider. */
  isCall?: true
  failure?: { type: string; message?: string }
  attributes: Attributes
  events?: { name: string; at: number }[]
  forkOf?: string
}

/** Whatever people, models and tools wrote goes in `content` or a failure's `message`, and nowhere else. */
type Draft = Omit<Span, 'runId'> & { content?(): Attributes }

export function spansOf(journal: readonly RunEvent[], withContent: boolean): Span[] {
  if (journal.length === 0) return []
  const state = fold(journal)
  const own = ownEvents(journal)
  const drafts = [runSpan(state, own), ...briefSpans(state, own), ...stepSpans(state, own)]
  return drafts.map(({ content, failure, attributes, ...draft }) => ({
    ...draft,
    runId: state.start.runId,
    failure: failure && (withContent ? failure : { type: failure.type }),
    attributes: withContent ? { ...attributes, ...content?.() } : attributes,
  }))
}

function runSpan(state: RunState, own: readonly RunEvent[]): Draft {
  const { id, treeName, treeId, revision, status, reason, rehearsal, startedAt, usage, forkOf, contextId } =
    summarize(state)
  return {
    ...{ id: RUN_SPAN, name: `invoke_workflow ${treeName}`, start: startedAt, end: own.at(-1)?.at ?? startedAt },
    failure: status === 'failed' ? { type: status, message: reason } : undefined,
    attributes: {
      'gen_ai.operation.name': 'invoke_workflow',
      'gen_ai.workflow.name': treeName,
      'gen_ai.conversation.id': contextId,
      'treeline.run.id': id,
      'treeline.tree.id': treeId,
      'treeline.tree.revision': revision,
      'treeline.status': status,
      'treeline.rehearsal': rehearsal,
      'treeline.run.cost': usage.unpriced ? undefined : usage.cost,
    },
    events: own.filter(({ type }) => type === 'run.resumed').map(({ type, at }) => ({ name: type, at })),
    forkOf: forkOf?.runId,
    content: () => runContent(state),
  }
}

/** A brief lasts from the first thing that happened in or beneath it to the last, so its span holds all of theirs. */
function briefSpans(state: RunState, own: readonly RunEvent[]): Iterable<Draft> {
  const spans = new Map<Brief, Draft>()
  for (const event of own) {
    const brief = briefOf(state, event)
    for (const each of brief ? lineage(brief) : []) {
      const span = spans.get(each) ?? briefSpan(each, event.at)
      spans.set(each, Object.assign(span, { end: event.at }))
    }
    const name =
      (event.type === 'brief.reset' && `brief.reset ${event.cause}`) || (event.type === 'brief.revised' && event.type)
    if (brief && name) spans.get(brief)?.events?.push({ name, at: event.at })
  }
  return spans.values()
}

function briefOf(state: RunState, event: RunEvent): Brief | undefined {
  if (event.type === 'brief.issued') return briefById(state, event.seq)
  if (event.type === 'escalation.opened') return briefById(state, event.escalation.brief)
  if (event.type === 'escalation.decided' || event.type === 'escalation.withdrawn') {
    return state.escalations.get(event.escalation)?.brief
  }
  // A result can go stale long after its work has ended.
  if (event.type === 'brief.settled' && event.status === 'stale') return undefined
  return 'brief' in event && event.brief !== undefined ? briefById(state, event.brief) : undefined
}

function briefSpan(brief: Brief, at: number): Draft {
  const { id, parent, node, role, status, settlement } = brief
  const name = role === 'judge' ? `${node.name} (judge)` : node.name
  return {
    ...{ id, parent: parent?.id ?? RUN_SPAN, name: `invoke_agent ${name}`, start: at, end: at, events: [] },
    failure: status === 'failed' ? { type: status, message: settlement?.reason } : undefined,
    attributes: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': name, 'treeline.status': status },
    content: () => briefContent(brief),
  }
}

function* stepSpans(state: RunState, own: readonly RunEvent[]): Generator<Draft> {
  const from = own[0]?.seq ?? 0
  for (const { attempts } of state.briefs.values()) {
    for (const { calls } of attempts) {
      for (const [index, call] of calls.entries()) if (call.id > from) yield callSpan(call, calls[index - 1])
    }
  }
  for (const record of state.escalations.values()) if (record.id > from) yield waitSpan(record)

  // A call that was postponed, or whose outcome was unknown, can be sent again, and that is another span.
  const sendings = new Map<number, EventOf<'tool.sent'>>()
  for (const event of own) {
    if (!('toolUse' in event)) continue
    const sent = sendings.get(event.toolUse)
    if (event.type === 'tool.queued') continue
    if (event.type === 'tool.sent') sendings.set(event.toolUse, event)
    else if (sent && sendings.delete(event.toolUse)) {
      yield toolSpan(required(state.toolUses.get(event.toolUse), 'such tool use'), sent, event)
    }
  }
}

function callSpan(call: Call, previous: Call | undefined): Draft {
  const { id, brief, node, start, end } = call
  const model = start.model.slice(start.model.indexOf('/') + 1)
  const stopped =
    end?.type === 'call.replied' && { complete: 'stop', length: 'length', filtered: 'content_filter' }[end.finish]
  const calls = end?.type === 'call.replied' && end.content.some(({ type }) => type === 'tool-call')
  const finish = stopped === 'stop' && calls ? 'tool_call' : stopped || undefined
  return {
    ...{ id, parent: brief.id, name: `chat ${model}`, start: start.at, end: end?.at ?? start.at, isCall: true },
    failure: end?.type === 'call.failed' ? { type: end.fault.kind, message: end.fault.message } : undefined,
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': connectionOf(start.model),
      'gen_ai.request.model': model,
      'gen_ai.request.max_tokens': start.maxOutputTokens,
      'gen_ai.request.temperature': node.temperature,
      'gen_ai.response.finish_reasons': finish && [finish],
      'gen_ai.usage.input_tokens': end?.usage.inputTokens,
      'gen_ai.usage.output_tokens': end?.usage.outputTokens,
      'treeline.usage.estimated': end?.usage.estimated,
      'treeline.status': end?.type.replace('call.', ''),
      'treeline.call.cost': end?.usage.unpriced ? undefined : end?.usage.cost,
    },
    content: () => callContent(call, previous, finish),
  }
}

type ToolEnd = EventOf<'tool.returned' | 'tool.postponed' | 'tool.lost' | 'tool.closed'>

function toolSpan(use: ToolUse, sent: EventOf<'tool.sent'>, end: ToolEnd): Draft {
  const { brief, tool, request } = use
  return {
    ...{ id: sent.seq, parent: brief.id, name: `execute_tool ${tool.ref}`, start: sent.at, end: end.at },
    failure: failureOf(end),
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': tool.ref,
      'gen_ai.tool.call.id': request.toolCall,
      'treeline.tool.effect': tool.effect,
    },
    content: () => toolContent(use, end.type === 'tool.returned' ? end.output : undefined),
  }
}

function failureOf(end: ToolEnd): Draft['failure'] {
  if (end.type === 'tool.returned') return end.isError && { type: 'tool_error' }
  if (end.type === 'tool.postponed') return { type: 'busy', message: end.reason }
  if (end.type === 'tool.lost') return { type: 'unknown-outcome', message: end.reason }
  return end.note === undefined ? undefined : { type: 'unanswered', message: end.note }
}

function waitSpan({ id, brief, escalation, openedAt, end }: EscalationRecord): Draft {
  return {
    ...{ id, parent: brief.id, name: `escalation ${escalation.kind}`, start: openedAt, end: end?.at ?? openedAt },
    attributes: { 'treeline.decision': end?.type === 'escalation.decided' ? end.decision : 'withdrawn' },
  }
}
