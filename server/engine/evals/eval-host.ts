import type { EvalSummary } from '@/server/core/evals/eval'
import { within } from '../clock'
import { type EvalSetting, RunningEval } from './running-eval'

/** Says where evals are driven. An eval's cases share a purse, so they all work in one process. */
export interface EvalPlacement {
  /** For one that is stored as running. */
  takeUp(summary: EvalSummary): Promise<void>
  isRunning(summary: EvalSummary): boolean
  /** Resolves once it has stopped. */
  stop(id: string, reason: string): Promise<void>
  /** Or after so many milliseconds. */
  whenEnded(id: string, patience: number): Promise<void>
  close(): Promise<void>
}

/** The evals that this process drives. */
export class EvalHost implements EvalPlacement {
  private readonly evals = new Map<string, { running: RunningEval; ended: Promise<void> }>()

  constructor(private readonly setting: EvalSetting) {}

  async takeUp(summary: EvalSummary, turn?: number): Promise<void> {
    const { store, onError } = this.setting
    const { id } = summary
    const running = new RunningEval(summary, await store.plan(id), await store.results(id), this.setting, turn)
    const ended = running
      .run()
      .catch(onError)
      .finally(() => this.evals.delete(id))
    this.evals.set(id, { running, ended })
  }

  isRunning({ id }: Pick<EvalSummary, 'id'>): boolean {
    return this.evals.has(id)
  }

  stop(id: string, reason: string): Promise<void> {
    this.evals.get(id)?.running.stop(reason)
    return this.ended(id)
  }

  /** Leaves it for whoever takes it up next. */
  letGo(id: string): Promise<void> {
    this.evals.get(id)?.running.letGo()
    return this.ended(id)
  }

  async ended(id: string): Promise<void> {
    await this.evals.get(id)?.ended
  }

  whenEnded(id: string, patience: number): Promise<void> {
    return within(this.setting.clock, patience, this.ended(id))
  }

  async close(): Promise<void> {
    await Promise.all([...this.evals.keys()].map((id) => this.letGo(id)))
  }
}
