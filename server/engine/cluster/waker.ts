import pLimit from 'p-limit'
import type { EvalSummary } from '@/server/core/evals/eval'
import type { RunSummary } from '@/server/core/run/summary'
import type { Catalog } from '../catalog'
import { type Clock, every } from '../clock'
import type { EvalStore } from '../evals/eval-store'
import type { Journal } from '../journal'
import { laneOf } from '../placement'
import { type Dispatcher, jobOf, type OwedWakes } from './dispatcher'

const SWEEP_EVERY = 2000
const ABANDONED_AFTER = 2 * SWEEP_EVERY
const MOST_IN_A_SWEEP = 1000
const WAKES_AT_ONCE = 16

export interface WakerOptions {
  dispatcher: Dispatcher
  store: { journal: Journal; catalog: Catalog; wakes: OwedWakes; evals: EvalStore }
  clock: Clock
  onError(error: unknown, runId?: string): void
}

/**
 * Tells Temporal of what has been stored. The commit notes that a wake is owed, and every process sweeps for such
 * notes, so a server may die between the two, and Temporal may be away. A note is in one process's hands at
 * a time: were they all to repeat the wakes that are slow, they would make a busy Temporal busier.
 */
export class Waker {
  private readonly inTurn = pLimit(WAKES_AT_ONCE)
  /** With the run whose debt each will settle. */
  private readonly underWay = new Map<Promise<unknown>, string | undefined>()
  private readonly closing = new AbortController()
  private sweeping?: Promise<unknown>

  constructor(private readonly options: WakerOptions) {}

  /** `seq` is that of the last event stored. */
  wakeRun(run: RunSummary, seq: number): void {
    void this.attempt(() => this.settle(run.id, run, seq), run.id)
  }

  wakeEval(summary: EvalSummary): Promise<boolean> {
    return this.attempt(() => this.options.dispatcher.wake({ kind: 'eval', id: summary.id }, 'evals'))
  }

  /** With `all`, it first wakes every run that needs a worker or an alarm: Temporal knows none after a restore. */
  start(all: boolean): void {
    const { clock, store, onError } = this.options
    let isAllOwed = all
    const sweep = async () => {
      if (isAllOwed) isAllOwed = !(await this.wakeUnattended())
      await this.sweep()
    }
    const safely = () => sweep().catch(onError)
    const keep = () => store.wakes.keep([...this.underWay.values()].flatMap((runId) => runId ?? [])).catch(onError)
    const { signal } = this.closing
    this.sweeping = Promise.all([
      safely().then(() => every(clock, SWEEP_EVERY, signal, safely)),
      every(clock, SWEEP_EVERY, signal, keep),
    ])
  }

  async close(): Promise<void> {
    this.closing.abort()
    await Promise.all([this.sweeping, ...this.underWay.keys()])
  }

  private async wakeUnattended(): Promise<boolean> {
    const { dispatcher, store } = this.options
    if (!(await dispatcher.isReachable())) return false
    const runs = await store.journal.unattended()
    const woken = runs.map((run) => this.attempt(() => dispatcher.wake(jobOf(run), laneOf(run))))
    return (await Promise.all(woken)).every(Boolean)
  }

  private async sweep(): Promise<void> {
    const { dispatcher, store, clock } = this.options
    const [owed, evals] = await Promise.all([
      store.wakes.take(clock.now() - ABANDONED_AFTER, MOST_IN_A_SWEEP),
      store.evals.running(),
    ])
    if (owed.length + evals.length === 0 || !(await dispatcher.isReachable())) return
    await Promise.all([
      ...owed.map(({ runId, seq }) =>
        this.attempt(async () => this.settle(runId, await store.catalog.run(runId), seq), runId),
      ),
      ...evals.map((summary) => this.wakeEval(summary)),
    ])
  }

  private async settle(runId: string, run: RunSummary | undefined, seq: number): Promise<void> {
    if (run) await this.options.dispatcher.wake(jobOf(run), laneOf(run))
    await this.options.store.wakes.settle(runId, seq)
  }

  /** Returns whether it worked. What does not is left to a later sweep. */
  private attempt(wake: () => Promise<void>, runId?: string): Promise<boolean> {
    const isLate = this.inTurn.activeCount === WAKES_AT_ONCE
    const attempt = this.inTurn(async () => {
      if (isLate && this.closing.signal.aborted) return false
      return wake().then(() => true)
    })
      .catch((error) => {
        this.options.onError(error)
        return false
      })
      .finally(() => this.underWay.delete(attempt))
    this.underWay.set(attempt, runId)
    return attempt
  }
}
