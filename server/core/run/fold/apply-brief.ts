import { keepTime, newAccount, spent } from '../account'
import type { EventOf, RunEvent } from '../events'
import { attemptOf, briefById, historyOf, isSettled, modelsFoundAway, needsOf, required, usedBriefs } from '../lookup'
import type { Attempt, Brief, RunState } from '../state'
import { spell } from '../text'
import { noteEarlierTries } from './earlier-tries'
import { newAttempt, newBrief } from './new-brief'

type BriefEvent = Exclude<Extract<RunEvent, { brief: number }>, { type: `${'call' | 'tool'}.${string}` }>

export function applyIssue(state: RunState, order: EventOf<'brief.issued'>): void {
  const brief = newBrief(state, order)
  const { parent } = brief
  state.briefs.set(brief.id, brief)
  if (brief.replaces) brief.replaces.replacedBy = brief
  for (const needed of needsOf(state, brief)) needed.neededBy.push(brief)
  if (parent && brief.role === 'work') {
    sendOff(parent, brief, order.toolCall)
    noteEarlierTries(state, parent, brief)
    parent.children.push(brief)
    parent.named.set(order.name, brief)
  } else parent?.examiners.push(brief)
  setStatus(state, brief, 'pending')
}

export function applyBriefEvent(state: RunState, brief: Brief, event: BriefEvent): void {
  switch (event.type) {
    case 'attempt.started':
      dropContext(brief, event)
      brief.attempt = newAttempt(state, event)
      brief.attempts.push(brief.attempt)
      brief.unreported.clear()
      for (const earlier of event.opening ? historyOf(state, brief) : []) earlier.usedBy.push(brief)
      // A fresh context knows only the results that were kept, so the ids are theirs.
      for (const child of brief.children) if (child.status === 'accepted') brief.named.set(child.order.name, child)
      takeUp(state, brief)
      return
    case 'attempt.resumed':
      attemptOf(brief).briefedAt = event.seq
      attemptOf(brief).messages.push({ role: 'user', text: spell(state.events, event.text) })
      takeUp(state, brief)
      return
    case 'message.added':
      attemptOf(brief).messages.push({ role: 'user', text: spell(state.events, event.text) })
      markReported(state, brief, event.reports)
      return
    case 'turn.wasted':
      brief.stall = { length: brief.stall.turn === brief.turns - 1 ? brief.stall.length + 1 : 1, turn: brief.turns }
      return
    case 'result.given':
      brief.result = { given: event, text: spell(state.events, event.result), criteria: brief.node.checks, checks: [] }
      brief.results.push(brief.result)
      return
    case 'result.checked':
      required(brief.result, 'result to check').checks.push(event)
      return
    case 'brief.revised':
      brief.corrections.push(event)
      brief.revisions += 1
      if (event.by === 'supervisor' && brief.parent) sendOff(brief.parent, brief, event.toolCall)
      setStatus(state, brief, 'pending')
      return
    case 'brief.reset':
      applyReset(state, brief, event)
      return
    case 'brief.rewritten':
      brief.task = event.task
      brief.inputs = event.inputs
      brief.rewrittenAt = event.seq
      return
    case 'brief.settled':
      brief.settlement = event
      // A conversation with unanswered tool calls cannot be taken up again.
      if (brief.attempt?.turn || event.status === 'stopped') dropContext(brief, event)
      if (brief.role === 'work') brief.parent?.unreported.add(brief)
      setStatus(state, brief, event.status)
  }
}

export function markReported(state: RunState, brief: Brief, reports?: readonly number[]): void {
  if (!reports) return
  attemptOf(brief).predatesFork = false
  for (const id of reports) brief.unreported.delete(briefById(state, id))
}

function applyReset(state: RunState, brief: Brief, event: EventOf<'brief.reset'>): void {
  dropContext(brief, event)
  brief.lastReset = event
  brief.note = event.note ?? brief.note
  // It comes back with its supervisor, whose restart count starts again.
  if (isSettled(brief) && brief.status !== 'accepted') brief.crashes = 0
  if (event.cause === 'crash') brief.crashes += 1
  if (event.cause === 'next-model') {
    brief.modelIndex += 1
    brief.revisions = 0
  }
  if (event.cause === 'earlier-model') brief.modelIndex -= modelsFoundAway(brief)
  if (event.cause === 'retry' || event.cause === 'fork') {
    Object.assign(brief, { modelIndex: 0, turns: 0, revisions: 0, crashes: 0, stall: { length: 0, turn: 0 } })
    brief.account.forgiven = spent(state, brief.account, event.at)
  }
  setStatus(state, brief, 'pending')
}

function takeUp(state: RunState, brief: Brief): void {
  for (const used of usedBriefs(state, brief)) if (!used.usedBy.includes(brief)) used.usedBy.push(brief)
  setStatus(state, brief, 'open')
}

function dropContext(brief: Brief, end: Attempt['end']): void {
  if (brief.attempt) brief.attempt.end = end
  brief.attempt = undefined
}

function sendOff(parent: Brief, brief: Brief, toolCall: string | undefined): void {
  if (parent.pending.size + parent.open.size === 0) parent.waves += 1
  brief.wave = parent.waves
  const awaited = parent.attempt?.turn?.briefs
  if (toolCall === undefined || !awaited) return
  if (!awaited.get(toolCall)?.push(brief)) awaited.set(toolCall, [brief])
}

function setStatus(state: RunState, brief: Brief, status: Brief['status']): void {
  brief.status = status
  if (status === 'pending') {
    // Work that a fork has kept is taken up again under the fork's revision, and on its account.
    if (state.fork && brief.settlement && brief.settlement.seq < state.fork.seq) brief.account = newAccount()
    if (brief.role === 'work') brief.node = state.nodes.get(brief.node.name) ?? brief.node
    brief.result = undefined
    brief.settlement = undefined
    brief.parent?.unreported.delete(brief)
  }
  include(state.unsettled, brief, !isSettled(brief))
  keepTime(state, brief)
  state.blocked.delete(brief)
  // To the back, so that siblings make their first calls in the order in which they began.
  state.agenda.delete(brief)
  state.agenda.add(brief)
  if (!brief.parent) return
  fileUnder(brief.parent, brief)
  state.agenda.add(brief.parent)
}

function fileUnder(parent: Brief, brief: Brief): void {
  include(parent.pending, brief, brief.status === 'pending')
  include(parent.open, brief, brief.status === 'open')
  parent.unsettled.set(brief, isSettled(brief) ? undefined : brief.wave)
  for (const each of isSettled(brief) ? [brief, ...brief.neededBy] : [brief]) {
    parent.candidates.set(each, each.status === 'pending' ? each.wave : undefined)
  }
}

function include(briefs: Set<Brief>, brief: Brief, included: boolean): void {
  if (included) briefs.add(brief)
  else briefs.delete(brief)
}
