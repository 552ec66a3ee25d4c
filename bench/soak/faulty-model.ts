import type { Answer, Script, SeenRequest } from '@/server/testing/model-server/script'
import type { Dice } from '@/server/testing/simulator/dice'
import { resultOf } from '../script'

/** `clerk` writes, with approval. `reader` reads, and now and then makes the write that kills the tool server. */
export const TREE = `
name: soak
supervisors:
  root: { instructions: 'TEAM[lead clerk]', children: [lead, clerk], timeout: 10s, strategy: rest-for-one }
  lead: { instructions: 'TEAM[writer reader]', children: [writer, reader], timeout: 10s, strategy: one-for-all }
agents:
  writer: { timeout: 10s }
  reader: { timeout: 10s, tools: [shop/pid, shop/die] }
  clerk: { timeout: 10s, tools: [shop/write] }
`

export const ANSWER = resultOf('soak')

const FAULTS: NonNullable<Answer['fault']>[] = [
  { status: 429, headers: { 'retry-after': '1' } },
  { status: 500 },
  { status: 503 },
  { status: 401 },
  'break',
  'end',
  'overload',
  'silence',
]

/** Plays every node of the tree. One call in twenty goes wrong. */
export function faultyModel(dice: Dice, count: (what: string) => void): Script {
  function answer({ system, tools, messages }: SeenRequest): Answer {
    const team = /TEAM\[(.*?)\]/.exec(system)?.[1]?.split(' ')
    const has = (tool: string) => tools.some(({ name }) => name === tool)
    if (messages.some(({ role }) => role === 'tool')) return { text: ANSWER }
    if (has('write')) return { toolCalls: [{ name: 'write' }] }
    if (has('die')) return { toolCalls: [{ name: dice.chance(0.02) ? 'die' : 'pid' }] }
    if (!team) return { text: ANSWER }
    const subtasks = team.map((to) => ({ to, task: 'Do your part.' }))
    return { toolCalls: [{ name: 'delegate', arguments: { reason: 'Both are needed.', subtasks } }] }
  }

  return (request) => {
    const fault = dice.maybe(0.05, dice.pick(FAULTS))
    count('model calls')
    if (fault) count('provider faults')
    return { ...answer(request), chunks: 20, pace: 10, fault }
  }
}
