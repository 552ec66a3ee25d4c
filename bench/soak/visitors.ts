import { setTimeout as sleep } from 'node:timers/promises'
import { WebSocket } from 'ws'
import type { EscalationKind } from '@/server/core/run/escalation'
import type { Dice } from '@/server/testing/simulator/dice'
import { Refusal, type Served } from '../serve-treeline'
import { ANSWER, TREE } from './faulty-model'

const RUNS_KEPT = 100
const LONGEST_RUN = 180_000

/** The people of the mixed load. They start runs, watch, interfere, decide and tidy up. */
export class Visitors {
  private readonly ended: string[] = []

  constructor(
    private readonly served: Served,
    private readonly dice: Dice,
    private readonly count: (what: string) => void,
  ) {}

  /** Sees one run through. It throws unless the run is cancelled or gives the right answer. */
  async run(): Promise<void> {
    const { id } = await this.served.api('/runs', { yaml: TREE, request: 'Settle the made-up order.' })
    this.count('runs')
    const { dice } = this
    await Promise.all([
      this.attend(id),
      dice.chance(0.5) && this.watchOverHttp(id),
      dice.chance(0.5) && this.watchOverSocket(id),
      dice.chance(0.15) &&
        this.interfere('crashes', `/runs/${id}/crash`, { node: dice.pick(['lead', 'writer', 'clerk']) }),
      dice.chance(0.1) && this.interfere('cancels', `/runs/${id}/cancel`, {}),
      dice.chance(0.05) && this.served.visit(`/runs/${id}`).then(() => this.count('pages')),
    ])
    this.ended.push(id)
    for (const old of this.ended.splice(0, this.ended.length - RUNS_KEPT)) {
      // A write of a cancelled run can fall into doubt after the run has ended.
      await this.decideAll(old)
      await this.served.api(`/runs/${old}`, undefined, 'DELETE')
      this.count('deletions')
    }
  }

  private async attend(id: string): Promise<void> {
    for (const giveUpAt = Date.now() + LONGEST_RUN; Date.now() < giveUpAt; ) {
      const { status, output } = await this.served.api(`/runs/${id}?wait=5`)
      if (status === 'cancelled' || output === ANSWER) return
      if (status === 'failed' || status === 'succeeded') throw new Error(`Run ${id} ${status}, with: ${output}`)
      await sleep(this.dice.between(0, 1000))
      await this.decideAll(id)
    }
    throw new Error(`Run ${id} did not end.`)
  }

  private async decideAll(runId: string): Promise<void> {
    const { escalations } = await this.served.api(`/escalations?runId=${runId}`)
    for (const { id, kind } of escalations) {
      await this.unlessTooLate(`decisions (${kind})`, `/escalations/${id}/decision`, this.decisionOn(kind))
    }
  }

  private decisionOn(kind: EscalationKind): object {
    if (kind === 'tool-approval') return { decision: this.dice.chance(0.8) ? 'approve' : 'reject' }
    return kind === 'failure' ? { decision: 'retry' } : { decision: 'answer', text: 'It happened.' }
  }

  private async interfere(what: string, path: string, body: object): Promise<void> {
    await sleep(this.dice.between(0, 2000))
    await this.unlessTooLate(what, path, body)
  }

  private async unlessTooLate(what: string, path: string, body: object): Promise<void> {
    try {
      await this.served.api(path, body)
      this.count(what)
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error
    }
  }

  private async watchOverHttp(id: string): Promise<void> {
    const leaving = AbortSignal.timeout(this.dice.between(50, 5000))
    this.count('watchers')
    await this.served.watch(id, leaving).catch((error) => {
      if (!leaving.aborted) throw error
    })
  }

  /** As a tab does, and then it vanishes without a goodbye. */
  private async watchOverSocket(id: string): Promise<void> {
    const { origin, authorization } = this.served
    const socket = new WebSocket(`${origin.replace('http', 'ws')}/api/trpc`, { headers: { authorization } })
    await new Promise<void>((resolve, reject) => {
      socket.on('error', reject).once('open', () => {
        const subscriptions = [{ path: 'runs.watch', input: { id } }, { path: 'runs.changes' }]
        socket.send(JSON.stringify(subscriptions.map((params, id) => ({ id, method: 'subscription', params }))))
      })
      socket.on('message', (message) => {
        if (String(message) === 'PING') return
        const { error, result } = JSON.parse(String(message))
        if (error) reject(new Error(error.message))
        if (result?.data?.data?.events) resolve()
      })
    })
    this.count('watchers')
    await sleep(this.dice.between(0, 5000))
    socket.terminate()
  }
}
