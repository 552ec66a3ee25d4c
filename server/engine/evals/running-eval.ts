/** Takes an eval through its cases, a few at a time. Each is an ordinary run, and its result follows from its journal. */
import type { CaseReport, EvalPlan, EvalSummary } from '@/server/core/evals/eval'
import { score } from '@/server/core/evals/score'
import { formatLimit } from '@/server/core/run/decide/limits'
import { fold } from '@/server/core/run/fold/apply'
import { required } from '@/server/core/run/lookup'
import { addUsage } from '@/server/core/run/usage'
import { TreelineError } from '@/server/core/treeline-error'
import { type Clock, sleep } from '../clock'
import type { Engine } from '../engine'
import { type Journal, readRun, StaleWriterError } from '../journal'
import type { EvalStore } from './eval-store'
import type { Sponsor, SponsoredRun } from './eval-world'
import { Purse } from './purse'

/** With so many cases in a row not scored, the trouble is not with a case, and the rest would only meet it too. */
const MOST_UNSCORED_IN_A_ROW = 5
/** Results gather for this long before they are stored. Any that a crash loses are read from their runs again. */
const SAVE_PAUSE = 250
const RETRY_PAUSE = 1000

export interface EvalSetting {
  engine: Engine
  journal: Journal
  store: EvalStore
  clock: Clock
  onError(error: unknown): void
}

export class RunningEval implements Sponsor {
  private readonly purse: Purse
  /** The cases that have yet to start, the next one last. */
  private readonly queue: number[]
  private readonly unscored = new Set<number>()
  private readonly recorded: Set<string>
  private unsaved: CaseReport[] = []
  private readonly over = new AbortController()
  private readonly closing = new AbortController()
  private unscoredInARow = 0
  /** Until all its runs are known, what they have spent is not. */
  private isReady = false
  private isReviewDue = false

  constructor(
    readonly summary: EvalSummary,
    private readonly plan: EvalPlan,
    earlier: readonly CaseReport[],
    private readonly setting: EvalSetting,
    private readonly turn?: number,
  ) {
    this.purse = new Purse(summary)
    this.recorded = new Set(earlier.map(({ runId }) => runId))
    for (const { index, verdict } of earlier) {
      if (verdict === 'unscored') this.unscored.add(index)
      else this.unscored.delete(index)
    }
    const done = earlier.filter(({ runId, index, verdict }) => verdict !== 'unscored' || runId === this.runIdOf(index))
    const indexes = new Set(done.map(({ index }) => index))
    this.queue = [...plan.cases.keys()].filter((index) => !indexes.has(index)).reverse()
  }

  /** Resolves once it has ended or been let go, and that is stored. */
  async run(): Promise<void> {
    const { engine, clock } = this.setting
    engine.sponsors.set(this.summary.id, this)
    try {
      await this.takeUpRuns()
      while (!this.over.signal.aborted) {
        if (this.unsaved.length > 0) await this.save()
        await sleep(clock, SAVE_PAUSE, this.over.signal)
      }
      while (!(await this.save()) && !this.closing.signal.aborted) await sleep(clock, RETRY_PAUSE, this.closing.signal)
    } finally {
      this.letGo()
      engine.sponsors.delete(this.summary.id)
    }
  }

  /** Cancels the cases that are under way, and starts no more. */
  stop(reason: string): void {
    this.summary.reason ??= reason
    this.reviewSoon()
  }

  /** Leaves it so that the next start takes it up. */
  letGo(): void {
    this.closing.abort()
    this.over.abort()
  }

  enter(run: SponsoredRun): void {
    if (!this.recorded.has(run.id)) this.purse.runs.set(run.id, run)
  }

  ceilingOf(runId: string): number {
    return this.isReady && this.summary.reason === undefined ? this.purse.ceilingOf(runId) : -1
  }

  committed(run: SponsoredRun & { committed: number }): void {
    if (run.state.end && run.committed === run.state.events.length) this.record(run)
    this.reviewSoon()
  }

  private async takeUpRuns(): Promise<void> {
    const { engine, journal, store } = this.setting
    const begun = new Set<number>()
    for (const id of await store.runIds(this.summary.id)) {
      if (this.recorded.has(id)) continue
      const run = { id, state: fold(await readRun(journal, id)) }
      begun.add(required(run.state.start.evalCase, 'eval').index)
      if (!this.purse.runs.has(id)) this.enter(run)
      if (run.state.end) this.record(run)
    }
    this.queue.splice(0, this.queue.length, ...this.queue.filter((index) => !begun.has(index)))
    this.isReady = true
    await Promise.all([...this.purse.runs.keys()].map((id) => engine.wake(id)))
    this.reviewSoon()
  }

  private record({ id, state }: SponsoredRun): void {
    if (!this.purse.runs.delete(id) || this.over.signal.aborted) return
    const { summary } = this
    const { index } = required(state.start.evalCase, 'eval')
    const result = score(state, required(this.plan.cases[index], 'such case'), summary.match)
    this.recorded.add(id)
    this.unsaved.push(result)
    addUsage(summary.usage, result.usage)

    if (result.verdict === 'unscored') {
      this.unscored.add(index)
      if (++this.unscoredInARow >= MOST_UNSCORED_IN_A_ROW && this.queue.length > 0) {
        this.stop(`${MOST_UNSCORED_IN_A_ROW} cases in a row could not be scored. ${result.reason}`)
      }
    } else {
      this.unscored.delete(index)
      this.unscoredInARow = 0
      summary[result.verdict]++
      summary.time += result.time
    }
    summary.unscored = this.unscored.size
  }

  private reviewSoon(): void {
    if (this.isReviewDue) return
    this.isReviewDue = true
    this.setting.clock.soon(() => {
      this.isReviewDue = false
      if (this.isReady && !this.over.signal.aborted) this.review()
    })
  }

  private review(): void {
    const { purse, summary, queue } = this
    const { engine, clock } = this.setting
    const shortfall = summary.reason === undefined ? purse.shortfall() : undefined
    if (shortfall !== undefined) {
      const [limit, needed] = [summary.costLimit, shortfall].map((dollars) => formatLimit('cost', dollars))
      summary.reason = `Its limit is ${limit}, and the next call could bring its cost to ${needed}.`
    }

    if (summary.reason !== undefined) {
      for (const { id, state } of purse.runs.values()) if (!state.end) this.cancel(id)
    } else {
      for (const run of purse.waiting) if (purse.canFund(run)) void engine.wake(run.id)
      // Cases that have begun come first, or the money would run out with many half done.
      while (purse.runs.size < summary.concurrency && purse.waiting.length === 0 && this.startNext());
    }

    if (purse.runs.size > 0 || (queue.length > 0 && summary.reason === undefined)) return
    if (summary.correct + summary.missed === summary.total) summary.reason = undefined
    summary.status = summary.reason === undefined ? 'finished' : 'stopped'
    summary.endedAt = clock.now()
    this.over.abort()
  }

  private startNext(): boolean {
    const index = this.queue.pop()
    if (index === undefined) return false
    const { id: evalId, subject, source } = this.summary
    const runId = this.runIdOf(index)
    const start = {
      ...{ runId, rehearsal: false, source, setup: this.plan.setup },
      request: required(this.plan.cases[index], 'such case').request,
      evalCase: { evalId, index, routingOnly: subject === 'routing' },
    }
    const started = async () => this.setting.engine.startCase(start, this.ceilingOf(runId))
    started().catch((error) => {
      this.purse.runs.delete(runId)
      if (error.cause instanceof StaleWriterError) this.letGo()
      else this.stop(`Case ${index + 1} could not start. ${error.message}`)
    })
    return true
  }

  private cancel(runId: string): void {
    this.setting.engine.cancel(runId, 'its eval, which has stopped').catch((error) => {
      const hasEnded = error instanceof TreelineError && error.code === 'conflict'
      if (!hasEnded && !this.over.signal.aborted) this.setting.onError(error)
    })
  }

  /** Returns whether it could. */
  private async save(): Promise<boolean> {
    const results = this.unsaved.splice(0)
    try {
      await this.setting.store.save(structuredClone(this.summary), results, this.turn)
      return true
    } catch (error) {
      if (error instanceof StaleWriterError) this.letGo()
      this.unsaved = [...results, ...this.unsaved]
      this.setting.onError(error)
      return false
    }
  }

  /** The same after a restart, so a case is never started twice in one round. */
  private runIdOf(index: number): string {
    const { id, rounds } = this.summary
    return `${id}r${rounds.toString(36).padStart(3, '0')}c${index + 1}`
  }
}
