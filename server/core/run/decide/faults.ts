/** What follows a model call that failed: try again, then the next model, then a crash or a person. */
import { modelOf, needsTools } from '../equipment'
import { attemptOf } from '../lookup'
import type { Fault } from '../model-call'
import type { Brief, Call } from '../state'
import { BYTES_PER_TOKEN, MIN_REPLY_TOKENS } from '../tokens'
import { noUsage } from '../usage'
import { nextTry } from './backoff'
import { charge } from './calls'
import { crashBrief } from './crash'
import { hold, outageOf } from './outages'
import { climb, fail } from './settle'
import type { Step } from './step'

export function takeFault(step: Step, call: Call, fault: Fault): void {
  const { brief, attempt } = call
  const { kind, message, received } = fault
  // An outage must not use up the calls of a run that is only waiting for its end.
  const isAway = kind === 'busy' || kind === 'unreachable'
  const usage =
    received === undefined
      ? { ...noUsage(), modelCalls: isAway ? 0 : 1 }
      : charge(step.state, call, {}, () => received / BYTES_PER_TOKEN)
  step.on(brief, { type: 'call.failed', fault, usage })

  switch (kind) {
    case 'busy':
    case 'unreachable': {
      const knownToBeAway = outageOf(step.state, call.start.model, true)
      if (!knownToBeAway && retry(step, brief, fault.retryAfter)) return
      if (!climb(step, brief, message)) hold(step, brief, message, true)
      return
    }
    case 'broken':
      recoverFromBrokenCall(step, brief, message)
      return
    case 'no-room':
      // Otherwise the next call simply asks for less.
      if ((attempt.replyRoom ?? 0) < MIN_REPLY_TOKENS) outgrow(step, brief, message)
      return
    case 'too-long':
      outgrow(step, brief, message)
      return
    case 'no-tools':
      // Otherwise the next call simply goes without them.
      if (needsTools(step.state.start.setup, brief.node) || call.prompt.tools.length === 0)
        hold(step, brief, message, false)
      return
    case 'refused':
      // Twice the room can be more than the model allows.
      if (attempt.cutOff) fail(step, brief, `Its reply was cut off, and a longer one was refused. ${message}`)
      else hold(step, brief, message, false)
  }
}

export function recoverFromBrokenCall(step: Step, brief: Brief, reason: string): void {
  if (!retry(step, brief) && !climb(step, brief, reason)) crashBrief(step, brief, reason)
}

/** A conversation that has grown too long gets a fresh context. A brief that is too long as it stands cannot. */
export function outgrow(step: Step, brief: Brief, detail: string): void {
  if (attemptOf(brief).messages.length > 1) {
    crashBrief(step, brief, `The conversation outgrew the window of ${modelOf(brief)}. ${detail}`)
    return
  }
  const reason = `The brief does not fit the window of ${modelOf(brief)}. ${detail}`
  if (!climb(step, brief, reason)) fail(step, brief, reason)
}

function retry(step: Step, brief: Brief, retryAfter?: number): boolean {
  const until = nextTry(step, brief, attemptOf(brief).faults, retryAfter)
  if (until !== undefined) step.on(brief, { type: 'call.postponed', until })
  return until !== undefined
}
