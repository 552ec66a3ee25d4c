/** What a supervisor is shown of its subtasks. */
import { factsOf } from '../equipment'
import { promptKey, usedBriefs } from '../lookup'
import type { Brief, Result, RunState, Write } from '../state'
import { excerpt, joinText, safeCut, type Text } from '../text'
import { BYTES_PER_TOKEN, inputSize } from '../tokens'
import { enclose } from './enclose'

const MAX_SHOWN = 32_000
/** Of a result that a later subtask used: the supervisor needs to know what it was, not what it said. */
const MIN_SHOWN = 500

/** How many characters each of `count` texts may take up: together, half of what is left of the model's window. */
export function roomFor(state: RunState, brief: Brief, model: string, count: number, most = MAX_SHOWN): number {
  const { contextWindow } = factsOf(state, model)
  if (contextWindow === undefined) return most
  const prompt = state.prompts.get(promptKey(brief.node.name, brief.role))
  const taken = prompt && brief.attempt ? inputSize(prompt, brief.attempt).likely : contextWindow / 4
  const share = Math.floor(((contextWindow - taken) * BYTES_PER_TOKEN) / 2 / count)
  return Math.max(MIN_SHOWN, Math.min(most, share))
}

export function report(state: RunState, subtasks: readonly Brief[], room: number): Text {
  const wasHandedOn = (subtask: Brief) => subtask.usedBy.some((user) => usedBriefs(state, user).includes(subtask))
  return joinText(
    subtasks.map((subtask) => reportOne(state, subtask, wasHandedOn(subtask) ? MIN_SHOWN : room)),
    '\n\n',
  )
}

export function readResult(state: RunState, subtask: Brief, result: Result, offset: number, room: number): Text {
  const { text, given } = result
  const from = safeCut(text, offset)
  const to = safeCut(text, from + room)
  const whole = from === 0 && to === text.length
  const shown: Text = [whole ? { seq: given.seq, field: 'result' } : { seq: given.seq, field: 'result', from, to }]
  return joinText(
    [
      enclose(state.events, 'result', shown, attributesOf(subtask)),
      to < text.length &&
        `Cut at character ${to} of ${text.length}. For more, \`read\` ${JSON.stringify(subtask.order.name)} ` +
          `with offset ${to}. \`uses\` and \`forward\` always pass it whole.`,
    ],
    '\n',
  )
}

function reportOne(state: RunState, subtask: Brief, room: number): Text {
  const { result, status, settlement, writes } = subtask
  const unusable = `${settlement?.reason}${result ? ' You can `read` its last result, but not use or forward it.' : ''}`
  const outcome =
    result && status === 'accepted'
      ? readResult(state, subtask, result, 0, room)
      : enclose(state.events, 'result', unusable, attributesOf(subtask))
  const made = writes.filter((use) => use.status !== 'withdrawn').map((use) => `- ${describeWrite(use)}`)
  const id = subtask.order.name
  return joinText([outcome, made.length > 0 && enclose(state.events, 'writes', made.join('\n'), { id })], '\n')
}

function attributesOf({ order, node, status, result }: Brief): Record<string, string | undefined> {
  const checks = result?.checks.map(({ check, outcome }) => `${result.criteria[check]?.kind} ${outcome}`).join(', ')
  const by = result?.given.via === 'person' ? 'a person, in its place' : undefined
  return { id: order.name, from: node.name, status, checks, by }
}

export function describeWrite({ tool, args, status, returned, closed }: Write): string {
  const call = `${tool.name} ${excerpt(JSON.stringify(args), 1000)}`
  if (status === 'rejected')
    return `${call} was rejected, and did not happen.${closed?.note ? ` The reason: ${closed.note}` : ''}`
  if (status === 'repeated') return `${call} had been done before, and was not done again.`
  if (!returned) return `${call} was sent, and its outcome is unknown.`
  return `${call} ${returned.isError ? 'returned an error' : 'was done, and returned'}: ${excerpt(returned.output, 1000)}`
}
