import { factsOf, modelOf, needsTools } from '../equipment'
import { attemptOf, promptKey } from '../lookup'
import type { Prompt } from '../model-call'
import { writePrompt } from '../prompts/write-prompt'
import type { Brief } from '../state'
import { inputSize, MIN_REPLY_TOKENS, worstCase } from '../tokens'
import { outgrow } from './faults'
import { admit } from './limits'
import { takePlace } from './places'
import { fail } from './settle'
import type { Step } from './step'

const LAST_TURN =
  'This is your last turn, so finish in it: you will not see the result of another call. ' +
  'Say what is left undone, and do not present it as done.'

export function callModel(step: Step, brief: Brief): void {
  const { node } = brief
  if (brief.turns >= node.maxTurns) {
    fail(step, brief, `${node.name} used up its ${node.maxTurns} turns (maxTurns).`)
    return
  }

  warnOfLastTurn(step, brief)
  const attempt = attemptOf(brief)
  const model = modelOf(brief)
  if (!takePlace(step.state, brief, model)) return
  const facts = factsOf(step.state, model)
  const input = inputSize(promptFor(step, brief, model), attempt)
  const wanted = node.maxOutputTokens * (attempt.cutOff ? 2 : 1)
  const room = (facts.contextWindow ?? Number.POSITIVE_INFINITY) - input.likely
  if (room < Math.min(wanted, MIN_REPLY_TOKENS)) {
    outgrow(step, brief, `It needs about ${input.likely} tokens, and ${model} holds ${facts.contextWindow}.`)
    return
  }

  // The input is partly a guess, and a server refuses a call that passes its window by one token.
  const safeRoom = Math.max(MIN_REPLY_TOKENS, room - Math.ceil((input.worst - input.likely) / 4))
  const maxOutputTokens = Math.min(wanted, safeRoom, attempt.replyRoom ?? wanted)
  const reserved = worstCase(facts, input, maxOutputTokens)
  if (admit(step, brief, reserved)) step.on(brief, { type: 'call.started', model, maxOutputTokens, reserved })
}

/** Unwarned, a model could spend its last turn on a tool, and lose all that it has found. */
function warnOfLastTurn(step: Step, brief: Brief): void {
  const { node, turns } = brief
  if (turns === 0 || turns !== node.maxTurns - 1 || !needsTools(step.state.start.setup, node)) return
  const last = attemptOf(brief).messages.at(-1)
  if (last?.role !== 'user' || last.text !== LAST_TURN) step.on(brief, { type: 'message.added', text: [LAST_TURN] })
}

/** Once on record, a node's prompt stays as it is, even if an upgrade would word it otherwise. */
function promptFor(step: Step, brief: Brief, model: string): Prompt {
  const { state } = step
  const { node, role } = brief
  const withTools =
    needsTools(state.start.setup, node) || (factsOf(state, model).takesTools && !state.toolless.has(model))
  const recorded = state.prompts.get(promptKey(node.name, role))
  if (recorded && recorded.tools.length > 0 === withTools) return recorded
  const prompt = writePrompt(state, brief, withTools)
  step.emit({ type: 'prompt.written', node: node.name, role, prompt })
  return prompt
}
