import { randomUUID } from 'node:crypto'
import type { ToolUse } from '@/server/core/run/state'
import { TreelineError } from '@/server/core/treeline-error'
import { sleep } from '../clock'
import type { Command, CrashReport } from '../command'
import type { EvalHost } from '../evals/eval-host'
import { type Append, StaleWriterError } from '../journal'
import type { Departure, Placed, Placement } from '../placement'
import type { Residence } from '../residence'
import type { ResidentRun } from '../resident-run'
import type { Change } from '../watchers'
import { type Drive, type Job, jobOf, type Turn } from './dispatcher'
import { type Errand, Errands } from './errands'
import { rollChannel } from './news'
import { NewsSender } from './news-sender'
import type { ClusterOptions } from './server-placement'
import { Waker } from './waker'

/** For how long a look at the journal shows that a run is still this worker's. A move takes several times as long. */
const FRESH_FOR = 1000

export interface WorkerOptions extends ClusterOptions {
  /** Milliseconds that a run's model calls get to finish when it must go. */
  grace: number
  evals(): EvalHost
}

/** A worker drives the jobs that Temporal has given it, each until it ends or waits. */
export class WorkerPlacement implements Placement {
  /** By job, its latest turn. */
  private readonly turns = new Map<string, Turn>()
  private readonly waker: Waker
  private readonly errands: Errands
  private readonly news: NewsSender
  private readonly leaveRoll: () => void

  constructor(
    private readonly options: WorkerOptions,
    private readonly residence: Residence,
  ) {
    const { broadcast, clock } = options
    this.waker = new Waker(options)
    this.errands = new Errands(broadcast, clock, (errand) => this.take(errand))
    this.news = new NewsSender(broadcast, residence)
    const roll = rollChannel(broadcast, options.dispatcher)
    const answer = { worker: randomUUID() }
    this.leaveRoll = roll.listen(({ worker }) => worker ?? (residence.isDraining || roll.send(answer)))
  }

  readonly drive: Drive = async (job, turn) => {
    // Temporal also gives a job out again when it has been away itself, and the worker before is then in good health.
    if (turn.isRetry && !this.turns.has(job.id)) await this.errands.ask({ type: 'release', job }, (heard) => heard)
    if (turn.signal.aborted) return undefined
    const isLatest = () => this.turns.get(job.id) === turn
    this.turns.set(job.id, turn)
    turn.signal.addEventListener('abort', () => isLatest() && void this.release(job))
    try {
      return await (job.kind === 'run' ? this.driveRun(job, turn) : this.driveEval(job))
    } finally {
      if (isLatest()) this.turns.delete(job.id)
    }
  }

  isTurnOf(run: Placed): boolean {
    return this.turns.get(jobOf(run).id)?.signal.aborted === false
  }

  amend(append: Append): Append {
    return { ...append, summary: append.summary ?? append.progress }
  }

  changed(change: Change): void {
    this.news.changed(change)
  }

  streamed(runId: string): void {
    this.news.streamed(runId)
  }

  left({ id, evalId, fault }: Departure): void {
    if (fault === undefined) return
    this.options.onError(fault, id)
    if (evalId !== undefined) void this.options.evals().letGo(evalId)
  }

  command(runId: string, command: Command): Promise<CrashReport | undefined> {
    return this.residence.command(runId, command)
  }

  /** A worker can be frozen between recording a write and sending it, and a person may have had it sent since. */
  async fence(run: ResidentRun, { sent }: ToolUse, signal: AbortSignal): Promise<void> {
    const { clock, store } = this.options
    for (;;) {
      signal.throwIfAborted()
      const asked = clock.now()
      const since = await store.journal.read(run.id, sent?.seq).catch(() => sleep(clock, FRESH_FOR, signal))
      const own = run.state.events
      if (since?.some(({ seq, at }) => own[seq - 1]?.at !== at)) throw new StaleWriterError([run.id])
      if (since && clock.now() - asked < FRESH_FOR) return
    }
  }

  async recover(): Promise<void> {
    this.waker.start(false)
  }

  async close(): Promise<void> {
    this.leaveRoll()
    this.errands.close()
    this.news.close()
    await this.waker.close()
  }

  private async driveRun({ id }: Job, turn: Turn): ReturnType<Drive> {
    const run = await this.residence
      .visit(id, (resident) => {
        resident.report({ type: 'alarm' })
        return resident
      })
      .catch((error) => {
        if (!(error instanceof TreelineError && error.code === 'not-found')) throw error
      })
    if (!run) return {}
    const { summary, alarm, fault } = await run.departure
    // The worker before may have died before it could tell of its last commit.
    if (turn.isRetry) this.news.changed({ runId: id, row: 'listed' })
    return fault !== undefined || summary?.status === 'running' ? undefined : { wakeAt: summary?.wakeAt ?? alarm }
  }

  private async driveEval(job: Job): ReturnType<Drive> {
    const { evals, store } = this.options
    if (!evals().isRunning(job)) {
      const taken = await store.evals.takeTurn(job.id)
      if (!taken) return {}
      await evals().takeUp(taken.summary, taken.turn)
      if (!this.isTurnOf(job) || this.residence.isDraining) void evals().letGo(job.id)
    }
    await evals().ended(job.id)
    await this.release(job)
    return (await store.evals.summary(job.id))?.status === 'running' ? undefined : {}
  }

  private async release(job: Job): Promise<undefined> {
    const { residence, options } = this
    if (job.kind === 'eval') await options.evals().letGo(job.id)
    const runs =
      job.kind === 'run' ? [residence.get(job.id) ?? []].flat() : residence.all.filter((run) => run.evalId === job.id)
    await residence.release(runs, options.grace)
  }

  private take(errand: Errand): Promise<CrashReport | undefined> | undefined {
    const { job } = errand
    const evals = this.options.evals()
    if (!(job.kind === 'run' ? this.residence.get(job.id) : evals.isRunning(job))) return undefined
    switch (errand.type) {
      case 'command':
        return this.command(errand.runId, errand.command)
      case 'stop-eval':
        return evals.stop(job.id, errand.reason).then(() => undefined)
      case 'release':
        return this.release(job)
    }
  }
}
