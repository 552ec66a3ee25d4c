import type { EvalSummary } from '@/server/core/evals/eval'
import { every } from '../clock'
import type { EvalHost, EvalPlacement } from '../evals/eval-host'
import type { EvalSetting } from '../evals/running-eval'
import { StaleWriterError } from '../journal'
import type { ServerPlacement } from './server-placement'

const LOOK_EVERY = 250

/** A cluster's server leaves evals to the workers. It drives one only to stop it, when no worker has it. */
export class ServerEvals implements EvalPlacement {
  constructor(
    private readonly placement: ServerPlacement,
    private readonly host: EvalHost,
    private readonly setting: EvalSetting,
  ) {}

  async takeUp(summary: EvalSummary): Promise<void> {
    void this.placement.waker.wakeEval(summary)
  }

  isRunning(summary: EvalSummary | undefined): boolean {
    return summary?.status === 'running'
  }

  async stop(id: string, reason: string): Promise<void> {
    await this.placement.deliver({ type: 'stop-eval', job: { kind: 'eval', id }, reason }, async () => {
      const { store } = this.setting
      const taken = this.host.isRunning({ id }) ? undefined : await store.takeTurn(id)
      if (taken) await this.host.takeUp({ reason, ...taken.summary }, taken.turn)
      await this.host.ended(id)
      if (this.isRunning(await store.summary(id))) throw new StaleWriterError([id])
      return undefined
    })
  }

  async whenEnded(id: string, patience: number): Promise<void> {
    const { clock, store } = this.setting
    const until = clock.now() + patience
    const waiting = new AbortController()
    const look = async () => {
      if (clock.now() >= until || !this.isRunning(await store.summary(id))) waiting.abort()
    }
    await look()
    await every(clock, LOOK_EVERY, waiting.signal, look)
  }

  close(): Promise<void> {
    return this.host.close()
  }
}
