/** The life of a call to a connected tool. A write is recorded before it is sent and after it returns. */

import type { JsonObject } from '../../json'
import { compileSchema } from '../../json-schema'
import { addsApproval, modelOf } from '../equipment'
import type { ToolFacts } from '../events'
import { required } from '../lookup'
import { roomFor } from '../prompts/report'
import { findPrecedent, type Precedent } from '../redone-work'
import type { Thread } from '../remote-agent'
import type { Brief, ToolUse, Write } from '../state'
import { excerpt, joinText, safeCut } from '../text'
import { nextTry } from './backoff'
import { crashBrief } from './crash'
import { holdBack, isHeldBack } from './eval-case'
import { runBudget, usedOf } from './limits'
import type { Step } from './step'

export type ToolOutcome = { type: 'returned'; output: string; isError?: true; thread?: Thread } | Unanswered

interface Unanswered {
  /**
   * - `lost`: its server died or fell silent, so it may or may not have acted.
   * - `unsent`: its server could not be started or reached, or turned the call away, so it has certainly not acted.
   */
  type: 'lost' | 'unsent'
  reason: string
  /** Set if its server is only busy: the milliseconds that it asks to be left alone, or 0. */
  retryAfter?: number
}

const MAX_SHOWN = 100_000
const MAX_STORED = 1_000_000

export function requestTool(
  step: Step,
  brief: Brief,
  asker: Pick<ToolUse['request'], 'toolCall' | 'check' | 'remote'>,
  tool: ToolFacts,
  args: JsonObject,
): void {
  const toolUse = step.on(brief, { type: 'tool.requested', ...asker, tool: tool.ref, args })
  const use = required(step.state.toolUses.get(toolUse), 'such tool use')
  if (isHeldBack(step.state, brief.node, tool)) {
    holdBack(step, use)
    return
  }
  const precedent = findPrecedent(step.state, use)
  const usualReason = precedent ? warnOf(precedent) : whyApprove(use)
  const mayBeDone = step.state.restoredAt !== undefined && tool.effect !== 'read'
  const reason = mayBeDone ? warnOfRestore(usualReason) : usualReason

  if (precedent?.kind === 'done') {
    step.on(brief, { type: 'tool.closed', toolUse, outcome: 'repeated', repeats: precedent.earlier.id })
    showOutput(step, use, precedent.earlier, 'This was done before, and has not been done again.')
  } else if (precedent?.kind === 'rejected') rejectTool(step, use, precedent.earlier.closed?.note)
  else if (reason !== undefined) askForApproval(step, use, reason, precedent)
  else sendTool(step, use)
}

/** `args` are a person's, in place of those proposed. */
export function sendTool(step: Step, { id, brief }: ToolUse, args?: JsonObject): void {
  step.on(brief, { type: step.takeTurn() ? 'tool.sent' : 'tool.queued', toolUse: id, args })
}

/** The operator may have added an approval while it waited. */
export function sendQueuedTools(step: Step): void {
  for (const [use, { args }] of [...step.state.queuedTools]) {
    const wasAsked = use.brief.escalations.some(
      ({ escalation }) => 'toolUse' in escalation && escalation.toolUse === use.id,
    )
    const tool = required(step.state.tools.get(use.tool.ref), 'such tool')
    const reason = wasAsked ? undefined : whyApprove({ ...use, tool })
    if (reason === undefined) sendTool(step, use, args)
    else askForApproval(step, use, reason)
  }
}

export function askForApproval(
  step: Step,
  { id: toolUse, brief, tool, args }: ToolUse,
  reason: string,
  precedent?: Precedent,
) {
  step.escalate(brief, {
    kind: 'tool-approval',
    ...{ toolUse, tool: tool.ref, args, description: tool.description, inputSchema: tool.inputSchema, reason },
    earlier: precedent && describeEarlier(precedent.earlier),
  })
}

export function rejectTool(step: Step, use: ToolUse, note: string | undefined): void {
  step.on(use.brief, { type: 'tool.closed', toolUse: use.id, outcome: 'rejected', note })
  const ending = note ? `, unless the reason asks for a change. The reason: ${note}` : '.'
  const refusal = `This call was rejected, and did not happen. Do not try it again${ending}`
  const { toolCall } = use.request
  if (toolCall !== undefined) step.answer(use.brief, toolCall, refusal, { isError: true })
}

export function takeToolOutcome(step: Step, use: ToolUse, outcome: ToolOutcome): void {
  if (outcome.type !== 'returned') {
    if (postpone(step, use, outcome)) return
    giveUpOn(step, use, outcome.reason, outcome.type === 'lost')
    if (isAwaited(use)) crashBrief(step, use.brief, outcome.reason)
    return
  }
  const { length } = outcome.output
  // A remote agent's output is its result, which is whole or fails.
  const kept = use.request.remote ? length : safeCut(outcome.output, MAX_STORED)
  const output =
    kept < length ? `${outcome.output.slice(0, kept)}\n[Cut: it had ${length} characters.]` : outcome.output
  step.on(use.brief, {
    type: 'tool.returned',
    toolUse: use.id,
    output,
    isError: outcome.isError,
    thread: outcome.thread,
  })
  if (isAwaited(use)) showOutput(step, use, use)
}

/** After Treeline's own death. What is safe to repeat stays in flight, and so is sent again. */
export function recoverToolUse(step: Step, use: ToolUse): void {
  if (use.tool.effect === 'write' || !isAwaited(use))
    giveUpOn(step, use, 'Treeline stopped before it had the outcome.', true)
}

/** Whether the context that made the call is still there to hear how it went. */
export function isAwaited(use: ToolUse): boolean {
  return use.brief.status === 'open' && use.brief.attempt === use.attempt
}

/** Returns whether it will be sent again. A write that may have been made never is. */
function postpone(step: Step, use: ToolUse, { type, reason, retryAfter }: Unanswered): boolean {
  const { state, now } = step
  if (retryAfter === undefined || !isAwaited(use) || (type === 'lost' && use.tool.effect === 'write')) return false
  const until = nextTry(step, use.brief, use.postponements.length + 1, retryAfter)
  if (until === undefined || until - now >= state.limits.time - usedOf(state, runBudget(state), 'time', now))
    return false
  step.on(use.brief, { type: 'tool.postponed', toolUse: use.id, until, reason })
  return true
}

function giveUpOn(
  step: Step,
  { id: toolUse, brief, tool, args }: ToolUse,
  reason: string,
  mayHaveActed: boolean,
): void {
  if (tool.effect !== 'write' || !mayHaveActed) {
    step.on(brief, { type: 'tool.closed', toolUse, outcome: 'withdrawn', note: reason })
    return
  }
  step.on(brief, { type: 'tool.lost', toolUse, reason })
  step.escalate(brief, { kind: 'unknown-outcome', toolUse, tool: tool.ref, args, reason })
}

/** A tree can add an approval, never remove one. */
function whyApprove({ brief, tool, args, request }: ToolUse): string | undefined {
  // These are a person's own words, to a task that has been let through already.
  if (request.remote === 'answer') return undefined
  if (addsApproval(brief.node, tool.ref) || tool.autoApprove === false) return 'This tool needs approval.'
  const misses = tool.autoApprove === true ? [] : compileSchema(tool.autoApprove)(args)
  return misses.length > 0 ? `It is outside what is approved automatically: ${misses.join('; ')}.` : undefined
}

function warnOf(precedent: Precedent): string {
  if (precedent.kind === 'identical') return 'The very same call has been made before.'
  const fate = precedent.earlier.status === 'rejected' ? 'had a call to this tool rejected' : 'already used this tool'
  return `The work that this one redoes ${fate}. This may be the same write in other words.`
}

export function warnOfRestore(reason = ''): string {
  const warning =
    'This run was restored from a backup, and may have made this write since the backup was taken. Check before you decide.'
  return reason.startsWith(warning) ? reason : `${warning} ${reason}`.trim()
}

function describeEarlier({ node, args, returned }: Write) {
  return { node, args, output: returned && excerpt(returned.output, 2000) }
}

/** Answers the call of `use` with what `source` returned. */
function showOutput(step: Step, use: ToolUse, source: Write, preface?: string): void {
  const { seq, output, isError } = required(source.returned, 'output of this tool')
  const { brief, attempt, request } = use
  if (request.toolCall === undefined) return
  const to = safeCut(output, roomFor(step.state, brief, modelOf(brief), attempt.turn?.calls.length ?? 1, MAX_SHOWN))
  const text = joinText(
    [
      preface,
      source.args !== source.proposed && `A person changed the arguments to ${JSON.stringify(source.args)}.`,
      [to < output.length ? { seq, field: 'output', to } : { seq, field: 'output' }],
      output === '' && 'It returned nothing.',
      to < output.length && `[Cut at character ${to} of ${output.length}. Ask the tool for less to see the rest.]`,
    ],
    '\n\n',
  )
  step.answer(brief, request.toolCall, text, { isError })
}
