import { beginWork, endWork, reserve, settleReservation } from '../account'
import { connectionOf } from '../equipment'
import type { EventOf, RunEvent } from '../events'
import { attemptOf, lineage, promptKey, required } from '../lookup'
import type { Attempt, Brief, Call, RunState } from '../state'

export function applyCallEvent(state: RunState, brief: Brief, event: Extract<RunEvent, { type: `call.${string}` }>) {
  const attempt = attemptOf(brief)
  switch (event.type) {
    case 'call.started':
      attempt.call = {
        id: event.seq,
        brief,
        attempt,
        start: event,
        node: brief.node,
        prompt: required(state.prompts.get(promptKey(brief.node.name, brief.role)), 'prompt for this call'),
        messageCount: attempt.messages.length,
      }
      attempt.calls.push(attempt.call)
      state.callsInFlight.set(event.seq, attempt.call)
      countCall(state, event.model, 1)
      reserve(brief, event.reserved)
      beginWork(state, brief, event.at)
      return
    case 'call.replied':
      endCall(state, attempt, event)
      applyReply(brief, attempt, event)
      return
    case 'call.failed': {
      const { start } = endCall(state, attempt, event)
      if (event.fault.kind === 'no-tools') state.toolless.add(start.model)
      else if (event.fault.kind === 'no-room') attempt.replyRoom = Math.floor(start.maxOutputTokens / 4)
      else attempt.faults += 1
      return
    }
    case 'call.aborted':
      endCall(state, attempt, event)
      return
    case 'call.postponed':
      attempt.postponedUntil = event.until
      state.backingOff.set(brief, event.until)
      beginWork(state, brief, event.at)
      return
    case 'call.held':
      attempt.heldBy = required(state.escalations.get(event.escalation), 'such escalation')
      attempt.heldBy.held.add(brief)
      attempt.heldBy.triedAt = event.at
      return
    case 'call.released':
      applyRelease(state, brief, event.at)
  }
}

function endCall(state: RunState, attempt: Attempt, end: NonNullable<Call['end']>): Call {
  const call = required(attempt.call, 'call in flight')
  call.end = end
  attempt.call = undefined
  state.callsInFlight.delete(call.id)
  countCall(state, call.start.model, -1)
  settleReservation(call.brief, call.start.reserved, end.usage)
  endWork(state, call.brief, end.at)
  for (const above of lineage(call.brief)) if (state.crowdedOut.has(above)) state.eased.add(above)
  return call
}

function countCall({ callsTo }: RunState, model: string, change: number): void {
  const connection = connectionOf(model)
  callsTo.set(connection, (callsTo.get(connection) ?? 0) + change)
}

/** Gives the calls that waited for a person, or for the run's turn, another look. */
export function unblock(state: RunState): void {
  for (const brief of state.blocked) state.agenda.add(brief)
  state.blocked.clear()
}

function applyReply(brief: Brief, attempt: Attempt, { content, finish, usage, kept }: EventOf<'call.replied'>): void {
  attempt.cutOff = finish === 'length'
  if (kept === false) {
    if (finish === 'complete') attempt.faults += 1
    return
  }
  attempt.faults = 0
  brief.turns += 1
  attempt.messages.push({ role: 'assistant', content })
  if (!usage.estimated) {
    attempt.measured = { tokens: usage.inputTokens + usage.outputTokens, messages: attempt.messages.length }
  }
  const calls = content.filter((part) => part.type === 'tool-call')
  if (calls.length > 0) attempt.turn = { calls, results: new Map(), briefs: new Map() }
}

function applyRelease(state: RunState, brief: Brief, at: number): void {
  const attempt = attemptOf(brief)
  if (attempt.heldBy) {
    attempt.heldBy.held.delete(brief)
    attempt.heldBy.triedAt = at
    attempt.heldBy = undefined
    attempt.faults = 0
    return
  }
  attempt.postponedUntil = undefined
  state.backingOff.delete(brief)
  endWork(state, brief, at)
}
