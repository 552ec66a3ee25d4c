/** A request holds an order, which tells the mock model what to do with it. */
import { type ChatRequest, numbers, type Say } from '../script'

export interface Order {
  /** A supervisor hands out this many, to its children in turn, and forwards the last. */
  subtasks?: number
  /** How they are handed out: in one plan, in one plan where each uses the one before, or one to a turn. */
  pace?: 'together' | 'chained' | 'in-turn'
  /** The order in each of them. */
  each?: Order
  /** The attachments or subtasks that each of them uses. */
  uses?: string[]
  /** Whether the supervisor asks a person before it forwards. */
  asks?: boolean
  /** An agent first calls this tool of the shop, once a turn. */
  tool?: { name: string; times: number; bytes?: number }
  /** The size of an agent's result. */
  bytes?: number
  /** Whether the call is never answered. */
  hangs?: boolean
}

export const USUAL_BYTES = 200
const MARK = 'ORDER:'

export function writeOrder(order: Order, label = ''): string {
  return `${label} ${MARK}${Buffer.from(JSON.stringify(order)).toString('base64url')}`
}

export function prose(bytes: number): string {
  return ''.padEnd(bytes - 1, 'The totals agree with the ledger. ').concat('.')
}

export function obey({ messages, tools = [] }: ChatRequest): Say | undefined {
  const { content } = messages.find(({ role }) => role === 'user') ?? {}
  const brief = Array.isArray(content) ? content.map(({ text }) => text).join(' ') : (content ?? '')
  // A follow-up has the earlier requests before its own.
  const written = /[\w-]*/.exec(brief.slice(brief.lastIndexOf(MARK) + MARK.length))?.[0] ?? ''
  const order: Order = JSON.parse(Buffer.from(written, 'base64url').toString())
  const { subtasks = 0, pace = 'together', each = {}, tool, bytes = USUAL_BYTES } = order
  const turn = messages.filter(({ role }) => role === 'assistant').length
  const call = (name: string, args: object) => ({ calls: [{ id: `call_${turn}`, name, args }] })
  const offered = (name: string) => tools.find((offer) => offer.function.name.endsWith(name))?.function

  if (order.hangs) return undefined
  const team = offered('delegate')?.parameters.properties.subtasks?.items.properties.to.enum
  if (!team) {
    if (!tool || turn >= tool.times) return { text: prose(bytes) }
    return call(offered(tool.name)?.name ?? '', {
      bytes: tool.bytes ?? USUAL_BYTES,
      key: `${turn} ${brief.slice(0, 200)}`,
    })
  }

  const plans = pace === 'in-turn' ? subtasks : 1
  if (turn === plans && order.asks) return call('escalate', { question: 'May this go out?' })
  if (turn >= plans) return call('forward', { id: `s${subtasks - 1}`, reason: 'It is all there.' })
  const plan = (pace === 'in-turn' ? [turn] : numbers(subtasks)).map((number) => ({
    id: `s${number}`,
    to: team[number % team.length],
    task: writeOrder(each, `Part ${number}.`),
    uses: pace === 'chained' && number > 0 ? [`s${number - 1}`] : order.uses,
  }))
  return call('delegate', { reason: 'It is needed.', subtasks: plan })
}
