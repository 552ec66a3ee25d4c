import pLimit from 'p-limit'
import { expect } from 'vitest'
import type { Escalation } from '@/server/core/run/escalation'
import type { RunEvent } from '@/server/core/run/events'
import type { RunSummary } from '@/server/core/run/summary'
import type { Member } from './member'
import { type Arrival, answerFor, isWrite, PAYROLL, type Payroll, requestFor, STEPS, type Step } from './payroll'

const REQUESTS_AT_ONCE = 10

/** The step at which a payee's run is held. Between them, the runs are held at every step. */
const stopOf = (payee: number) => STEPS[payee % STEPS.length] as Step
export const isAtStop = ({ payee, step }: Arrival) => step === stopOf(payee)

/** Runs of the payroll, as someone sees them who has only the API and the bank's records. */
export class PaidRuns {
  /** By payee. */
  readonly ids = new Map<number, string>()
  private readonly inTurn = pLimit(REQUESTS_AT_ONCE)

  constructor(
    private readonly payroll: Payroll,
    /** Those that are up. They share the requests. */
    public servers: Member[],
  ) {}

  /** Resolves to the payees, once their runs are acknowledged. */
  start(count: number): Promise<number[]> {
    const payees = Array.from({ length: count }, (_, index) => this.ids.size + index)
    return this.inTurn.map(payees, async (payee) => {
      const { id } = await this.serverFor(payee).api('POST /runs', { yaml: PAYROLL, request: requestFor(payee) })
      this.ids.set(payee, id)
      return payee
    })
  }

  /** Resolves to the request at which each one is held. */
  async startAndHold(count: number): Promise<Arrival[]> {
    this.payroll.hold(isAtStop)
    const payees = await this.start(count)
    const stops = () => payees.flatMap((payee) => this.payroll.of(payee, stopOf(payee)).slice(-1))
    await expect.poll(() => stops().length).toBe(count)
    return stops()
  }

  journals(payees: number[]): Promise<RunEvent[][]> {
    return this.inTurn.map(payees, async (payee) => {
      return (await this.serverFor(payee).api(`GET /runs/${this.ids.get(payee)}/events`)).events
    })
  }

  async escalations(): Promise<Escalation[]> {
    return (await this.serverFor(0).api('GET /escalations')).escalations
  }

  async unfinished(): Promise<RunSummary[]> {
    const lists = ['running', 'waiting'].map((status) => this.serverFor(1).api(`GET /runs?status=${status}&limit=200`))
    return (await Promise.all(lists)).flatMap(({ runs }) => runs)
  }

  /** Lets all go on. Where a payment is in doubt, it does as a person would, and looks in the bank's records. */
  async finish(): Promise<void> {
    this.payroll.release()
    const settle = async () => {
      for (const escalation of await this.escalations()) {
        if (escalation.kind !== 'unknown-outcome') continue
        const payee = Number(escalation.args.payee)
        const wasMade = this.payroll.of(payee, escalation.args.what as Step).length > 0
        const decision = wasMade ? { decision: 'answer', text: 'Paid' } : { decision: 'retry' }
        await this.serverFor(payee).api(`POST /escalations/${escalation.id}/decision`, decision)
      }
      return (await this.unfinished()).map(({ request, status }) => `${request}: ${status}`)
    }
    await expect.poll(settle, { interval: 500 }).toEqual([])
    await this.audit()
  }

  /** No run is lost, no payment is made twice, and no model call is made again once its reply is committed. */
  private async audit(): Promise<void> {
    const payees = [...this.ids.keys()]
    const journals = await this.journals(payees)
    await this.inTurn.map(payees, async (payee, index) => {
      const about = `Payee ${payee}, run ${this.ids.get(payee)}`
      const run = await this.serverFor(payee).api(`GET /runs/${this.ids.get(payee)}?wait=60`)
      expect(run, about).toMatchObject({ status: 'succeeded', output: answerFor(payee), restarts: 0 })

      // A step is taken only once the one before it is committed, so the steps may never go backwards.
      const steps = this.payroll.of(payee).map(({ step }) => step)
      const withoutResends = steps.filter((step, place) => isWrite(step) || step !== steps[place - 1])
      expect(withoutResends, about).toEqual(STEPS)

      const count = (type: RunEvent['type']) => journals[index]?.filter((event) => event.type === type).length ?? 0
      const calls = (among: readonly Step[]) => among.filter((step) => !isWrite(step)).length
      expect(count('call.replied'), about).toBe(calls(STEPS))
      expect(calls(steps), about).toBeLessThanOrEqual(count('call.started'))
    })
  }

  private serverFor(payee: number): Member {
    return this.servers[payee % this.servers.length] as Member
  }
}
