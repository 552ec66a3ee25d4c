import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { connectionOf } from '@/server/core/run/equipment'
import type { ToolFacts } from '@/server/core/run/events'
import { BRIEF_TOOL } from '@/server/core/run/remote-agent'
import type { Clock } from '@/server/engine/clock'
import { NO_TOOLS, type ToolRequest, type Tools } from '@/server/engine/tools'
import type { Dice } from './dice'
import { RESULT_MARK } from './model-mind'
import type { Weather } from './weather'

export const SMALL_REFUND = 2000

const WRITE_SCHEMA = { type: 'object', required: ['intent', 'cents'], properties: { cents: { type: 'integer' } } }

function tool(name: string, effect: ToolFacts['effect'], autoApprove: ToolFacts['autoApprove']): ToolFacts {
  const inputSchema = effect === 'write' ? WRITE_SCHEMA : { type: 'object' }
  return { ref: `shop/${name}`, name, description: name, inputSchema, effect, autoApprove }
}

function remote(name: string, effect: ToolFacts['effect'], autoApprove: ToolFacts['autoApprove']): ToolFacts {
  return { ...BRIEF_TOOL, ref: `${name}/${BRIEF_TOOL.name}`, effect, autoApprove }
}

export const SHOP_TOOLS = [
  tool('look', 'read', true),
  tool('mark', 'idempotent', true),
  tool('note', 'write', true),
  tool('pay', 'write', false),
  tool('refund', 'write', { properties: { cents: { maximum: SMALL_REFUND } }, required: ['cents'] }),
  remote('reader', 'read', true),
  remote('trusted', 'write', true),
  remote('partner', 'write', false),
]

export const REMOTES = ['reader', 'trusted', 'partner']

/** All of a `Tools` but its calls, with `shop` and the remote agents as its connections. */
export function toolsFrom(facts: readonly ToolFacts[]): Omit<Tools, 'call'> {
  return {
    async describe(connection) {
      const offered = facts.filter(({ ref }) => connectionOf(ref) === connection)
      return offered.length > 0 ? offered : undefined
    },
    policyOf(tool) {
      const { effect, autoApprove } = facts.find(({ ref }) => ref === tool) ?? NO_TOOLS.policyOf(tool)
      return { effect, autoApprove }
    },
    isSample: () => false,
  }
}

/** The simulated tools, which count what really happened. They outlive any one engine. */
export class Shop {
  /** Every write that reached it, and those of them that took effect. */
  readonly received: ToolRequest[] = []
  readonly made: ToolRequest[] = []

  constructor(
    private readonly dice: Dice,
    private readonly weather: Weather,
    private readonly onWrite: (request: ToolRequest) => void,
  ) {}

  connect(clock: Clock): Tools {
    return {
      ...toolsFrom(SHOP_TOOLS),
      call: (request) => {
        const fate = this.weather.brings('toolFaults') ? this.dice.pick(['error', 'away', 'died', 'silent']) : 'fine'
        if ('intent' in request.args || /^(trusted|partner)\//.test(request.tool)) {
          this.onWrite(request)
          this.received.push(request)
          if (fate === 'fine' || (['died', 'silent'].includes(fate) && this.dice.chance(0.5))) this.made.push(request)
        }
        const outcome: ToolOutcome =
          fate === 'died' || fate === 'away'
            ? {
                type: fate === 'died' ? 'lost' : 'unsent',
                reason: 'Its server is gone.',
                retryAfter: this.dice.pick([undefined, 0, 8000]),
              }
            : { type: 'returned', ...this.replyTo(request, fate), isError: fate === 'error' || undefined }
        return new Promise((resolve) => {
          if (fate !== 'silent') clock.at(clock.now() + this.dice.pick([1, 500, 5000]), () => resolve(outcome))
        })
      },
    }
  }

  /** A remote agent sometimes has a question, and in trouble may give a result that fails its checks. */
  private replyTo({ tool, key, thread }: ToolRequest, fate: string) {
    if (!thread || this.weather.brings('toolFaults')) return { output: `${tool}: ${fate}` }
    if (this.dice.chance(0.2)) return { output: 'Which one?', thread: { waitingTask: thread.waitingTask ?? key } }
    return { output: JSON.stringify({ pass: true, result: RESULT_MARK }) }
  }
}
