/** What a person's decision does. It is checked whole before it is recorded, so a bad one changes nothing. */
import { compileSchema } from '../../json-schema'
import { parseDuration } from '../../tree/duration'
import { LIMIT_NAMES, type Limits } from '../../tree/tree'
import { refuse, TreelineError } from '../../treeline-error'
import { DECISIONS, type Decision, type Escalation } from '../escalation'
import { required } from '../lookup'
import type { Brief, EscalationRecord } from '../state'
import { BadCall } from '../turn/bad-call'
import { resolvePlan } from '../turn/resolve-plan'
import { codeCheck, giveResult } from './checks'
import { revive } from './crash'
import { formatLimit, runBudget, usedOf } from './limits'
import { retryEarlierModels } from './outages'
import { issuePlan } from './plans'
import { endRun, fail, halt, releaseHeld, reset, stopChildren } from './settle'
import type { Step } from './step'
import { isAwaited, rejectTool, sendTool, takeToolOutcome } from './tool-uses'

type Act = () => void

export function takeDecision(step: Step, id: string, decision: Decision, by: string): void {
  const record = step.state.escalations.get(id)
  if (!record) throw new TreelineError('not-found', `There is no escalation ${id}.`)
  const { end, escalation } = record
  if (end?.type === 'escalation.decided') {
    throw new TreelineError('conflict', `This escalation is already decided: ${end.decision}, by ${end.by}.`)
  }
  if (end) throw new TreelineError('conflict', `This escalation was withdrawn. ${end.reason}`)
  if (isOverdue(step, escalation)) throw new TreelineError('conflict', "This escalation's deadline has passed.")
  const allowed = DECISIONS[escalation.kind]
  if (!allowed.includes(decision.decision)) {
    refuse(`A ${escalation.kind} escalation takes ${allowed.join(', ')}; not ${decision.decision}.`)
  }
  carryOut(step, record, decision, by)
}

function isOverdue({ now }: Step, { deadline }: Escalation): boolean {
  return deadline !== undefined && deadline <= now
}

/** A deadline may reject or abort, never approve. */
export function passDeadline(step: Step, record: EscalationRecord): void {
  const { kind } = record.escalation
  const rejects =
    record.brief.node.onDeadline === 'reject' && (kind === 'question' || DECISIONS[kind].includes('reject'))
  carryOut(
    step,
    record,
    { decision: rejects ? 'reject' : 'abort', note: 'Nobody decided before the deadline.' },
    'deadline',
  )
}

function carryOut(step: Step, record: EscalationRecord, decision: Decision, by: string): void {
  const { id, node } = record.escalation
  const act = decision.decision === 'abort' ? abort(step, record, decision, by) : prepare(step, record, decision)
  step.emit({ type: 'escalation.decided', node, escalation: id, by, ...decision })
  releaseHeld(step, record)
  act()
}

function abort(step: Step, { escalation }: EscalationRecord, { note }: Decision, by: string): Act {
  const cause = escalation.kind === 'question' ? `It had asked: ${escalation.question}` : escalation.reason
  const reason = [`Aborted by ${by}.`, note, cause].filter(Boolean).join(' ')
  return () => step.state.end ?? endRun(step, { status: 'failed', reason })
}

function prepare(step: Step, { escalation, brief, held }: EscalationRecord, decision: Decision): Act {
  switch (escalation.kind) {
    case 'question': {
      const reply =
        decision.decision === 'answer'
          ? `A person answered: ${textOf(decision)}`
          : 'Nobody answered in time. Go on without the answer if you safely can, or else call `cannot`.'
      const { toolCall } = escalation
      // A remote agent's turn finds the answer on record.
      return () => toolCall !== undefined && step.answer(brief, toolCall, reply)
    }
    case 'failure': {
      if (decision.decision === 'answer') return answerInPlace(step, brief, textOf(decision))
      if (escalation.connection === undefined) return () => retryRoot(step, brief, decision.note || decision.text)
      const waiting = [...held]
      return () => retryEarlierModels(step, waiting)
    }
    case 'limit': {
      if (decision.decision === 'answer') return answerInPlace(step, brief, textOf(decision))
      const limits = raisedLimits(step, escalation.limit, decision)
      return () => step.emit({ type: 'limits.raised', limits })
    }
    case 'plan-approval':
      return preparePlan(step, brief, escalation, decision)
    case 'tool-approval':
    case 'unknown-outcome':
      return prepareToolUse(step, escalation.toolUse, decision)
  }
}

function retryRoot(step: Step, root: Brief, note: string | undefined): void {
  revive(step, root.node.name)
  reset(step, root, 'retry', 'A person asked for another try.', note)
}

function answerInPlace(step: Step, brief: Brief, text: string): Act {
  const verdict = brief.role === 'work' ? undefined : brief.node.checks.at(-1)
  if (verdict && codeCheck(verdict, text)) {
    refuse('In place of a check, answer {"pass": true}, or {"pass": false, "corrections": "..."}.')
  }
  return () => {
    halt(step, brief, 'A person answered in its place.')
    giveResult(step, brief, { via: 'person', result: [text] })
    step.on(brief, { type: 'brief.settled', status: 'accepted' })
  }
}

function raisedLimits(step: Step, reached: keyof Limits, decision: Decision): Limits {
  const { state, now } = step
  const { time, ...counts } = decision.limits ?? {}
  const duration = time === undefined ? state.limits.time : parseDuration(String(time))
  const limits = { ...state.limits, ...counts, time: duration ?? refuse(`"${time}" is not a duration, such as 45m.`) }
  if (limits[reached] <= state.limits[reached]) {
    refuse(`To go on, raise limits.${reached} above ${formatLimit(reached, state.limits[reached])}.`)
  }
  for (const limit of LIMIT_NAMES) {
    const used = usedOf(state, runBudget(state), limit, now)
    if (limits[limit] < Math.min(used, state.limits[limit])) {
      refuse(`limits.${limit} cannot be below the ${formatLimit(limit, used)} already used.`)
    }
  }
  return limits
}

function preparePlan(
  step: Step,
  brief: Brief,
  proposed: Escalation & { kind: 'plan-approval' },
  decision: Decision,
): Act {
  const { toolCall, reason, carriedOver } = proposed
  if (decision.decision === 'reject') {
    const refusal = `The plan was rejected, and none of it ran.${decision.note ? ` The reason: ${decision.note}` : ''}`
    return () => {
      if (carriedOver) stopChildren(step, brief, refusal)
      if (toolCall) step.answer(brief, toolCall, refusal, { isError: true })
      else fail(step, brief, refusal)
    }
  }
  if (carriedOver) {
    if (decision.subtasks) refuse('A plan that a fork goes on with cannot be edited. Approve it, or reject it.')
    return () => {}
  }
  try {
    const plan = resolvePlan(brief, [{ toolCall, reason, subtasks: decision.subtasks ?? proposed.subtasks }])
    return () => issuePlan(step, brief, plan)
  } catch (error) {
    if (error instanceof BadCall) refuse(error.message)
    throw error
  }
}

function prepareToolUse(step: Step, toolUse: number, { decision, args, note, text }: Decision): Act {
  const use = required(step.state.toolUses.get(toolUse), 'such tool use')
  if (decision === 'reject') return () => rejectTool(step, use, note)
  if (decision === 'answer') {
    return () =>
      takeToolOutcome(step, use, { type: 'returned', output: text || 'A person confirmed that this was done.' })
  }
  if (!isAwaited(use)) {
    return () => step.on(use.brief, { type: 'tool.closed', toolUse, outcome: 'withdrawn', note: 'It did not happen.' })
  }
  const edited = decision === 'approve' ? args : undefined
  const failures = edited ? compileSchema(use.tool.inputSchema)(edited) : []
  if (failures.length > 0) refuse(`These arguments do not fit ${use.tool.ref}: ${failures.join('; ')}.`)
  return () => sendTool(step, use, edited)
}

function textOf({ text }: Decision): string {
  return text?.trim() ? text : refuse('An answer needs its text.')
}
