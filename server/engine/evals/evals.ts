import { compare, type Side } from '@/server/core/evals/compare'
import { type CaseReport, DEFAULT_CONCURRENCY, DEFAULT_COST_LIMIT, type EvalSummary } from '@/server/core/evals/eval'
import { REHEARSAL_MODEL } from '@/server/core/run/equipment'
import { noUsage } from '@/server/core/run/usage'
import { TreelineError } from '@/server/core/treeline-error'
import type { Page } from '../catalog'
import { newRunId } from '../engine'
import type { Retention } from '../retention'
import { EvalHost, type EvalPlacement } from './eval-host'
import type { NumberedPage } from './eval-store'
import { type EvalOrder, planEval, refuseUnpriced } from './plan-eval'
import type { EvalSetting } from './running-eval'

const stillRunning = () => new TreelineError('conflict', 'This eval is still running.')

/** Starts, stops and reports on evals. A command resolves only once its outcome is on disk. */
export class Evals {
  /** The evals that a command is busy with. */
  private readonly held = new Set<string>()

  constructor(
    private readonly setting: EvalSetting & { retention: Pick<Retention, 'delete'> },
    private readonly host: EvalPlacement = new EvalHost(setting),
  ) {}

  /** Takes up every eval that was under way when Treeline last stopped. */
  async recover(): Promise<void> {
    for (const summary of await this.setting.store.running()) await this.host.takeUp(summary)
  }

  async start(order: EvalOrder): Promise<{ id: string }> {
    const { engine, store, clock } = this.setting
    const { source, subject, match, costLimit = DEFAULT_COST_LIMIT, concurrency = DEFAULT_CONCURRENCY } = order
    const plan = await planEval(order, engine.equipment)
    const { models } = plan.setup
    // A case that queued for its connection would seem slower than it is.
    const places = Object.values(models).map((facts) => facts.concurrency ?? concurrency)
    const startedAt = clock.now()
    const summary: EvalSummary = {
      ...{ id: newRunId(startedAt), status: 'running', treeName: order.tree.name, source, subject, match },
      models: Object.keys(models).filter((model) => model !== REHEARSAL_MODEL),
      ...{ concurrency: Math.min(concurrency, ...places), costLimit, startedBy: order.startedBy, startedAt },
      ...{ total: plan.cases.length, skipped: order.cases.length - plan.cases.length },
      ...{ correct: 0, missed: 0, unscored: 0, usage: noUsage(), time: 0, rounds: 1 },
    }
    await store.create(summary, plan, order.claim)
    await this.host.takeUp(summary)
    return { id: summary.id }
  }

  /** Runs the cases that have not been scored. */
  resume(id: string, costLimit?: number): Promise<void> {
    return this.whileAtRest(id, async (earlier) => {
      const { store } = this.setting
      if (earlier.correct + earlier.missed === earlier.total) {
        throw new TreelineError('conflict', 'Every case of this eval has been scored.')
      }
      if (costLimit !== undefined) refuseUnpriced((await store.plan(id)).setup)
      // One that is still marked as running was cut off, and goes on with the same round.
      const rounds = earlier.rounds + (earlier.status === 'running' ? 0 : 1)
      const summary: EvalSummary = { ...earlier, status: 'running', reason: undefined, endedAt: undefined, rounds }
      summary.costLimit = costLimit ?? earlier.costLimit
      if (!(await store.reopen(earlier, summary))) throw stillRunning()
      await this.host.takeUp(summary)
    })
  }

  async stop(id: string, by: string): Promise<void> {
    const summary = await this.summary(id)
    if (this.host.isRunning(summary)) await this.host.stop(id, `Stopped by ${by}.`)
    else if (summary.status !== 'stopped') throw new TreelineError('conflict', 'This eval is not running.')
  }

  /** With its runs. */
  delete(id: string): Promise<void> {
    return this.whileAtRest(id, async () => {
      const { store, retention } = this.setting
      await retention.delete(await store.runIds(id))
      await store.delete(id)
    })
  }

  /** With `wait`, once it is no longer running or so many milliseconds have passed. */
  async summary(id: string, wait = 0): Promise<EvalSummary> {
    if (wait > 0) await this.host.whenEnded(id, wait)
    const summary = await this.setting.store.summary(id)
    if (!summary) throw new TreelineError('not-found', `There is no eval “${id}”.`)
    return summary
  }

  list(query: Page & { treeId?: string }): Promise<EvalSummary[]> {
    return this.setting.store.list(query)
  }

  /** The latest try of each case that has had one, in the order of the cases. */
  async results(id: string, page: NumberedPage): Promise<CaseReport[]> {
    await this.summary(id)
    return this.setting.store.latestResults(id, page)
  }

  async report(id: string): Promise<Side> {
    const { store } = this.setting
    const summary = await this.summary(id)
    return { summary, cases: (await store.plan(id)).cases, reports: await store.latestResults(id) }
  }

  async compare(id: string, otherId: string) {
    return compare(await this.report(id), await this.report(otherId))
  }

  close(): Promise<void> {
    return this.host.close()
  }

  private async whileAtRest(id: string, act: (summary: EvalSummary) => Promise<void>): Promise<void> {
    if (this.held.has(id)) throw stillRunning()
    this.held.add(id)
    try {
      const summary = await this.summary(id)
      if (this.host.isRunning(summary)) throw stillRunning()
      await act(summary)
    } finally {
      this.held.delete(id)
    }
  }
}
