/** A remote agent's turn. Each message to it is a tool use, so all the rules for writes hold for it too. */
import type { JsonObject } from '../../json'
import { attemptOf, required, writeKey } from '../lookup'
import { describeReplacedWork } from '../prompts/earlier-work'
import { attachmentsOf, writeRemoteBrief } from '../prompts/opening'
import type { Brief, RunState, ToolUse, Write } from '../state'
import { excerpt, joinText, quote, spell, type Text } from '../text'
import { giveResult } from './checks'
import { admit } from './limits'
import { fail } from './settle'
import type { Step } from './step'
import { requestTool } from './tool-uses'

const MAX_QUOTED = 4000

/** It cannot be trusted to remember, so a result that is sent back goes with the whole brief again. */
export function beginRemote(step: Step, brief: Brief, tool: string): void {
  const { state } = step
  const text = writeRemoteBrief(state, brief)
  if (brief.attempt && !brief.attempt.model) {
    const warning =
      brief.writes.length > 0 &&
      'What you did for the earlier result still stands: do not do it again, only what is left.'
    step.on(brief, { type: 'attempt.resumed', text: joinText([text, warning], '\n\n') })
    return
  }
  // Only the very same words get the recorded outcome. After a failure, a person is asked whether to try again.
  const twins = state.writes.get(writeKey(tool, argumentsFor(state, brief, text))) ?? []
  const stands = twins.some(({ status, returned }) => status === 'rejected' || (returned && !returned.isError))
  const opening = joinText([text, !stands && describeReplacedWork(state, brief)], '\n\n')
  step.on(brief, { type: 'attempt.started', opening })
}

export function callRemote(step: Step, brief: Brief, tool: string): void {
  const { briefedAt, messages } = attemptOf(brief)
  const { name } = brief.node
  const use = brief.toolUses.findLast(({ id, request }) => id > briefedAt && request.remote)
  if (!use) {
    const message = messages.findLast((each) => each.role === 'user')
    send(step, brief, tool, 'brief', argumentsFor(step.state, brief, message?.text ?? ''))
    return
  }

  const write = standingFor(step.state, use)
  const { returned } = write
  if (!returned) {
    if (use.closed) fail(step, brief, `The brief to ${name} was ${use.status}. ${use.closed.note ?? ''}`.trim())
  } else if (returned.isError) fail(step, brief, `${name} could not do it: ${excerpt(returned.output, MAX_QUOTED)}`)
  else if (returned.thread?.waitingTask) relayQuestion(step, use, write, returned.thread.waitingTask)
  else giveResult(step, brief, { via: 'reply', result: quote(returned.seq, 'output') })
}

/** The write whose outcome is this use's: itself, or the one that it repeats. */
export function standingFor({ toolUses, inherited }: RunState, use: ToolUse): Write {
  const repeats = use.closed?.repeats
  return repeats === undefined ? use : required(toolUses.get(repeats) ?? inherited.writes.get(repeats), 'such write')
}

/** Redone work that is handed a recorded question is handed its answer too. */
function relayQuestion(step: Step, { brief, tool }: ToolUse, asking: Write, task: string): void {
  const record = [...(asking.brief?.escalations ?? []), ...brief.escalations].findLast(
    ({ escalation, end }) =>
      escalation.kind === 'question' && escalation.toolUse === asking.id && end?.type !== 'escalation.withdrawn',
  )
  if (!record) {
    const question = excerpt(asking.returned?.output ?? '', MAX_QUOTED)
    step.escalate(brief, { kind: 'question', toolUse: asking.id, question })
  } else if (record.end?.type === 'escalation.decided') {
    if (record.end.decision === 'answer') send(step, brief, tool.ref, 'answer', { message: record.end.text, task })
    else fail(step, brief, `${brief.node.name} had a question, and nobody answered in time.`)
  }
}

function send(step: Step, brief: Brief, tool: string, remote: 'brief' | 'answer', args: JsonObject): void {
  if (admit(step, brief)) requestTool(step, brief, { remote }, required(step.state.tools.get(tool), 'remote'), args)
}

function argumentsFor({ events }: RunState, brief: Brief, text: Text | string): JsonObject {
  const attachments = attachmentsOf(brief)
  return { message: spell(events, text), ...(attachments.length > 0 && { attachments }) }
}
