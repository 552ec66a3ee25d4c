import type { JsonObject } from '../../json'
import { beginWork, endWork } from '../account'
import type { EventOf, RunEvent } from '../events'
import { attemptOf, lineage, required, writeKey } from '../lookup'
import { publicId } from '../public-id'
import type { Brief, RunState, ToolUse, Write } from '../state'
import { spell } from '../text'
import { markReported } from './apply-brief'

export function applyToolEvent(state: RunState, brief: Brief, event: Extract<RunEvent, { type: `tool.${string}` }>) {
  if (event.type === 'tool.answered') return applyAnswer(state, brief, event)
  if (event.type === 'tool.requested') return applyRequest(state, brief, event)

  const use = required(state.toolUses.get(event.toolUse), 'such tool use')
  const wasQueued = state.queuedTools.delete(use)
  if (state.postponedTools.delete(use)) endWork(state, brief, event.at)
  if ('args' in event && event.args && !wasQueued) {
    use.args = event.args
    if (use.tool.effect === 'write') indexWrite(state, use, use.args)
  }
  switch (event.type) {
    case 'tool.queued':
      state.queuedTools.set(use, event)
      return setStatus(state, use, 'requested', event.at)
    case 'tool.sent':
      use.sent = event
      return setStatus(state, use, 'sent', event.at)
    case 'tool.postponed':
      use.postponements.push(event)
      state.postponedTools.set(use, event.until)
      beginWork(state, brief, event.at)
      return setStatus(state, use, 'requested', event.at)
    case 'tool.returned':
      use.returned = event
      return setStatus(state, use, 'returned', event.at)
    case 'tool.lost':
      return setStatus(state, use, 'lost', event.at)
    case 'tool.closed':
      use.closed = event
      if (event.repeats !== undefined) {
        const earlier = state.toolUses.get(event.repeats) ?? state.inherited.writes.get(event.repeats)
        earlier?.repeatedBy.push(use)
      }
      return setStatus(state, use, event.outcome, event.at)
  }
}

function applyAnswer(state: RunState, brief: Brief, event: EventOf<'tool.answered'>): void {
  const attempt = attemptOf(brief)
  const turn = required(attempt.turn, 'turn to answer')
  const { id, name } = required(
    turn.calls.find((call) => call.id === event.toolCall),
    'such tool call',
  )
  turn.results.set(id, { toolCall: id, name, output: spell(state.events, event.output), isError: !!event.isError })
  turn.briefs.delete(id)
  markReported(state, brief, event.reports)
  if (turn.results.size < turn.calls.length) return
  attempt.messages.push({ role: 'tool', results: turn.calls.flatMap((call) => turn.results.get(call.id) ?? []) })
  attempt.turn = undefined
}

function applyRequest(state: RunState, brief: Brief, request: EventOf<'tool.requested'>): void {
  const use: ToolUse = {
    id: request.seq,
    key: publicId(state, request.seq),
    node: request.node,
    brief,
    attempt: attemptOf(brief),
    request,
    tool: required(state.tools.get(request.tool), 'such tool'),
    proposed: request.args,
    args: request.args,
    status: 'requested',
    postponements: [],
    repeatedBy: [],
  }
  state.toolUses.set(use.id, use)
  brief.toolUses.push(use)
  if (use.tool.effect !== 'write') return
  indexWrite(state, use, use.args)
  for (const each of lineage(brief)) each.writes.push(use)
}

export function indexWrite(state: RunState, write: Write, args: JsonObject): void {
  const key = writeKey(write.tool.ref, args)
  if (!state.writes.get(key)?.push(write)) state.writes.set(key, [write])
}

function setStatus(state: RunState, use: ToolUse, status: ToolUse['status'], at: number): void {
  if (state.toolsInFlight.delete(use)) endWork(state, use.brief, at)
  if (status === 'sent') {
    state.toolsInFlight.add(use)
    beginWork(state, use.brief, at)
  }
  const doubts = Number(isInDoubt(status)) - Number(isInDoubt(use.status))
  use.status = status
  if (use.tool.effect === 'read') return
  for (const brief of lineage(use.brief)) {
    brief.account.writesInDoubt += doubts
    state.agenda.add(brief)
  }
}

function isInDoubt(status: ToolUse['status']): boolean {
  return status === 'sent' || status === 'lost'
}
