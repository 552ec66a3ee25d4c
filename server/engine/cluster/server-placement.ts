import { rootBrief } from '@/server/core/run/lookup'
import type { RunState } from '@/server/core/run/state'
import { TreelineError } from '@/server/core/treeline-error'
import type { Broadcast } from '../broadcast'
import type { Command, CrashReport } from '../command'
import { type Append, StaleWriterError } from '../journal'
import type { Departure, Placement } from '../placement'
import type { Residence } from '../residence'
import type { Change, Watchers } from '../watchers'
import { type Job, jobOf } from './dispatcher'
import { type Errand, Errands } from './errands'
import { NewsReader } from './news-reader'
import { Waker, type WakerOptions } from './waker'

/** Long enough for the runs of a dead worker to move. */
const PATIENCE = 20_000

export type ClusterOptions = WakerOptions & { broadcast: Broadcast }

class TakenError extends Error {}

/**
 * A cluster's server gives no run its turn. It stores a new run, or a command to one that no worker has, and then has
 * Temporal wake it. A command to a run that is at work goes to its worker.
 */
export class ServerPlacement implements Placement {
  readonly waker: Waker
  private readonly errands: Errands
  private readonly news: NewsReader

  constructor(
    private readonly options: ClusterOptions,
    private readonly residence: Residence,
    watchers: Watchers,
  ) {
    this.waker = new Waker(options)
    this.errands = new Errands(options.broadcast, options.clock)
    this.news = new NewsReader(options.broadcast, watchers, options.clock)
    watchers.distant = this.news
  }

  isTurnOf(): boolean {
    return false
  }

  amend(append: Append): Append {
    return { ...append, summary: append.summary ?? append.progress, isWakeOwed: true }
  }

  changed(change: Change, { progress, summary = progress, events }: Append): void {
    this.news.tell(change)
    if (summary) this.waker.wakeRun(summary, events.at(-1)?.seq ?? 0)
  }

  left({ id, fault }: Departure): void {
    if (fault !== undefined && !isRace(fault)) this.options.onError(fault, id)
  }

  async command(runId: string, command: Command): Promise<CrashReport | undefined> {
    const run = await this.options.store.catalog.run(runId)
    const errand: Errand = { type: 'command', job: jobOf(run ?? { id: runId }), runId, command }
    const alone = () => this.residence.command(runId, command)
    return this.deliver(errand, alone, run?.status === 'running' && !run.queued)
  }

  /** Takes an errand to the job's worker or, if it has none, does it `alone`. */
  async deliver(
    errand: Errand,
    alone: () => Promise<CrashReport | undefined>,
    mayBeTaken = true,
  ): Promise<CrashReport | undefined> {
    const { clock } = this.options
    const deadline = clock.now() + PATIENCE
    const isTaken = () => {
      if (clock.now() < deadline) return this.isTaken(errand.job)
      const advice = 'Check that a worker and Temporal are running. See whether it took effect before you try again.'
      throw new TreelineError('unavailable', `The worker that has this ${errand.job.kind} did not answer. ${advice}`)
    }
    for (let asksFirst = mayBeTaken; ; asksFirst = true) {
      const reply = asksFirst && (await isTaken()) && (await this.errands.ask(errand, isTaken))
      if (reply) return reply.report
      try {
        return await alone()
      } catch (error) {
        if (!isRace(error)) throw error
      }
    }
  }

  /** Asked after the journal was read: a worker that comes later still will overtake the append, or be overtaken by it. */
  async vet(state: RunState): Promise<void> {
    const { runId, evalCase } = state.start
    const isAtWork = rootBrief(state).account.busy > 0
    if (isAtWork && (await this.isTaken(jobOf({ id: runId, evalId: evalCase?.evalId })))) throw new TakenError()
  }

  async recover(): Promise<void> {
    this.waker.start(true)
  }

  async close(): Promise<void> {
    this.errands.close()
    this.news.close()
    await this.waker.close()
  }

  /** With Temporal away, a worker may well be carrying on. */
  private isTaken({ id }: Job): Promise<boolean> {
    return this.options.dispatcher.isTaken(id).catch(() => true)
  }
}

function isRace(error: unknown): boolean {
  if (error instanceof TakenError || error instanceof StaleWriterError) return true
  return error instanceof TreelineError && error.cause instanceof StaleWriterError
}
