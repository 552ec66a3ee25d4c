/** The work that the tests give a cluster: runs that make two payments each, and can be held at any step. */
import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { type ModelServer, startModelServer } from '../model-server/model-server'
import type { SeenRequest } from '../model-server/script'
import { call, delegate, forward, speakerOf } from '../stage/lines'

export const PAYROLL = `name: payroll
supervisors:
  lead:
    children: [clerk]
agents:
  clerk:
    tools: [bank/pay]
`

const WRITES = ['wage', 'bonus'] as const
/** In the order in which a run takes them. All but the writes are model calls. */
export const STEPS = ['delegate', 'propose wage', 'wage', 'propose bonus', 'bonus', 'report', 'forward'] as const
export type Step = (typeof STEPS)[number]

export const isWrite = (step: Step) => WRITES.some((write) => write === step)
export const requestFor = (payee: number) => `Pay payee ${payee}`
export const answerFor = (payee: number) => `Payee ${payee} is paid`

/** A request that reached the model or the bank. A payment counts as made the moment that it arrives. */
export interface Arrival {
  payee: number
  step: Step
  /** The member that sent it. */
  from: string
  at: number
}

/** The models and the bank. Each member's config differs a little, so that a request's sender is known. */
export class Payroll {
  readonly arrivals: Arrival[] = []
  private readonly models: ModelServer[] = []
  private readonly gate = new EventEmitter().setMaxListeners(0)
  private isHeld: (arrival: Arrival) => boolean = () => false
  private readonly bank = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    const { payee, what } = (await json(request)) as { payee: number; what: Step }
    await this.arrive(payee, what, String(request.headers['x-member']))
    response.end('Paid')
  })
  private readonly listening = once(this.bank.listen(0, '127.0.0.1'), 'listening')

  /** A member's config file. It gives no policies, so Settings can. */
  async configFor(member: string) {
    const models = await startModelServer((request) => this.reply(request, member))
    this.models.push(models)
    await this.listening
    const url = `http://127.0.0.1:${(this.bank.address() as AddressInfo).port}`
    const schema = { properties: { payee: { type: 'integer' }, what: { type: 'string' } }, required: ['payee', 'what'] }
    return {
      defaultModel: 'test/test-model',
      providers: { test: { ...models.provider(), prices: { '*': { input: 1, output: 1 } } } },
      tools: {
        bank: {
          type: 'http',
          url,
          headers: { 'x-member': member },
          timeout: '5m',
          endpoints: { pay: { method: 'POST', schema } },
        },
      },
    }
  }

  /** From now on, a request gets no answer for as long as `isHeld` says so. Any others that were held go on. */
  hold(isHeld: (arrival: Arrival) => boolean): void {
    this.isHeld = isHeld
    this.gate.emit('moved')
  }

  release(): void {
    this.hold(() => false)
  }

  of(payee: number, step?: Step): Arrival[] {
    return this.arrivals.filter((arrival) => arrival.payee === payee && (!step || arrival.step === step))
  }

  async close(): Promise<void> {
    this.bank.close().closeAllConnections()
    await Promise.all(this.models.map((models) => models.close()))
  }

  private async arrive(payee: number, step: Step, from: string): Promise<void> {
    const arrival = { payee, step, from, at: Date.now() }
    this.arrivals.push(arrival)
    while (this.isHeld(arrival)) await once(this.gate, 'moved')
  }

  private async reply(request: SeenRequest, from: string) {
    const task = request.messages[0]?.text ?? ''
    const payee = Number(/payee (\d+)/.exec(task)?.[1])
    const turn = request.messages.filter(({ role }) => role === 'assistant').length
    if (speakerOf(request) === 'lead') {
      await this.arrive(payee, turn === 0 ? 'delegate' : 'forward', from)
      return turn === 0 ? delegate({ to: 'clerk', task: requestFor(payee) }) : forward('clerk')
    }
    const what = WRITES[turn]
    await this.arrive(payee, what ? `propose ${what}` : 'report', from)
    return what ? call('pay', { payee, what }) : answerFor(payee)
  }
}
