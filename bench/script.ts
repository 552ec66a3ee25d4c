/**
 * What the mock model says. It depends on the request alone, and follows the task in the first user message: a worker
 * returns its result, and a supervisor hands out its subtasks with whichever tools it is offered, then returns its own.
 */
import type { Workload } from './workloads'

export const RESULT_LENGTH = 2048

interface Task extends Pick<Workload, 'subtasks' | 'parallel' | 'chained'> {
  /** The run's name, then the number of each subtask on the way down. */
  path: string
  /** Levels of nodes beneath the one that gets it. */
  depth: number
}

export interface ChatRequest {
  stream?: boolean
  messages: { role: string; content?: string | { text?: string }[] | null }[]
  tools?: { function: { name: string; parameters: Parameters } }[]
}

interface Parameters {
  required: string[]
  properties: { subtasks?: { items: { properties: { to: { enum: string[] } } } } }
}

export type Say = { text: string } | { calls: { name: string; args: object; id: string }[] }

/** The request of the run called `path`. */
export function taskOf({ team, subtasks, parallel, chained }: Workload, path: string): string {
  return writeTask({ path, depth: team.length, subtasks, parallel, chained })
}

function writeTask(task: Task): string {
  return `TASK ${JSON.stringify(task)}`
}

/** A supervisor gives this only if every result of its subtasks reached it whole. */
export function resultOf(path: string): string {
  return `RESULT[${path}] `.padEnd(RESULT_LENGTH - 1, 'lorem ipsum dolor sit amet ').concat('.')
}

/** Where a request stands: whose it is, and how many turns of subtasks have come back to it. */
export function readTurn({ messages }: ChatRequest) {
  const textsOf = (role: string) => messages.filter((message) => message.role === role).map(textOf)
  const brief = textsOf('user')[0] ?? ''
  const written = /TASK (\{.*?\})/.exec(brief)?.[1]
  if (!written) throw new Error('The first user message holds no task.')
  return { task: JSON.parse(written) as Task, brief, reports: textsOf('tool') }
}

export function say(request: ChatRequest): Say {
  const { task, brief, reports } = readTurn(request)
  if (task.depth === 0) return { text: work(task, brief) }
  if (reports.length >= (task.parallel ? 1 : task.subtasks)) return { text: conclude(task, reports) }

  const subtasks = (task.parallel ? numbers(task.subtasks) : [reports.length]).map((number) => ({
    number,
    task: writeTask({ ...task, path: `${task.path}_${number}`, depth: task.depth - 1 }),
  }))
  const callId = (number: number) => `call_${task.path}_${number}`
  const tools = (request.tools ?? []).map((tool) => tool.function)
  const team = tools.find(({ name }) => name === 'delegate')?.parameters.properties.subtasks?.items.properties.to.enum
  if (!team) {
    const calls = subtasks.map(({ number, task }) => {
      const { name, parameters } = inTurn(tools, number)
      return { id: callId(number), name, args: { [parameters.required[0] ?? '']: task } }
    })
    return { calls }
  }

  const link = (number: number) => task.chained && { id: `s${number}`, uses: number > 0 ? [`s${number - 1}`] : [] }
  const plan = subtasks.map(({ number, task }) => ({ to: inTurn(team, number), task, ...link(number) }))
  return { calls: [{ id: callId(reports.length), name: 'delegate', args: { reason: 'It is next.', subtasks: plan } }] }
}

/** In a chain, a worker must have been handed the result before its own. */
function work({ path, chained }: Task, brief: string): string {
  const before = path.replace(/\d+$/, (number) => String(Math.max(0, Number(number) - 1)))
  return !chained || before === path || brief.includes(resultOf(before)) ? resultOf(path) : `${path} lacks ${before}.`
}

/** The last result of a chain vouches for the rest. */
function conclude({ path, subtasks, chained }: Task, reports: string[]): string {
  const missing = resultsMissing(reports.join(), path, numbers(subtasks).slice(chained ? -1 : 0))
  return missing.length === 0 ? resultOf(path) : `${path} never got the results of subtasks ${missing.join(', ')}.`
}

export function resultsMissing(text: string, path: string, subtasks: number[]): number[] {
  return subtasks.filter((number) => !text.includes(resultOf(`${path}_${number}`)))
}

function inTurn<Item>(items: Item[], number: number): Item {
  const item = items[number % items.length]
  if (!item) throw new Error('The supervisor has nobody to hand a subtask to.')
  return item
}

function textOf({ content }: ChatRequest['messages'][number]): string {
  return Array.isArray(content) ? content.map((part) => part.text).join('') : (content ?? '')
}

export function numbers(count: number): number[] {
  return Array.from({ length: count }, (_, number) => number)
}
