import type { RunSummary } from '@/server/core/run/summary'
import { TreelineError } from '@/server/core/treeline-error'
import type { Command, CrashReport } from './command'
import { FairQueue } from './fair-queue'
import { StaleWriterError } from './journal'
import { DEFAULT_MAX_RUNS, type Departure, laneOf, type Placed, type Placement } from './placement'
import type { Residence } from './residence'

/** How long a run rests after the database has refused it. */
const RELOAD_DELAY = 5000

/** One machine: so many runs work at once, and the rest queue. An eval's cases have a bound of their own. */
export class LocalPlacement implements Placement {
  /** Those that work, or are being read so that they can. */
  private readonly active = new Set<string>()
  private readonly queue = new FairQueue()

  constructor(
    private readonly residence: Residence,
    private readonly maxRuns = DEFAULT_MAX_RUNS,
  ) {}

  isTurnOf({ id, evalId }: Placed): boolean {
    return evalId !== undefined || this.active.has(id) || this.active.size < this.maxRuns
  }

  working({ id, evalId }: Placed): void {
    if (evalId === undefined) this.active.add(id)
  }

  left({ id, summary, alarm, fault }: Departure): void {
    const { residence } = this
    this.active.delete(id)
    if (fault !== undefined && !(fault instanceof TreelineError && fault.code === 'not-found')) {
      residence.onError(fault, id)
      // Even a new run is looked for again: its commit may have gone in, and only the reply been lost.
      if (!(fault instanceof StaleWriterError)) residence.setAlarm(id, residence.clock.now() + RELOAD_DELAY)
    } else if (summary) {
      residence.setAlarm(id, summary.wakeAt ?? alarm)
      this.queue[summary.status === 'running' ? 'add' : 'delete'](laneOf(summary), id)
    }
    void this.fillPlaces()
  }

  command(runId: string, command: Command): Promise<CrashReport | undefined> {
    return this.residence.command(runId, command)
  }

  async recover(): Promise<void> {
    const runs = await this.residence.journal.unattended()
    for (const { id, wakeAt } of runs) if (wakeAt !== undefined) this.residence.setAlarm(id, wakeAt)
    const running = runs.filter(({ status }) => status === 'running').sort((a, b) => a.startedAt - b.startedAt)
    const takeUp = (some: RunSummary[]) => {
      for (const run of some) this.queue.add(laneOf(run), run.id)
      return this.fillPlaces()
    }
    // Those that had a place get it back.
    await Promise.all([takeUp(running.filter(({ queued }) => !queued)), takeUp(running.filter(({ queued }) => queued))])
  }

  private fillPlaces(): Promise<unknown> {
    const woken: Promise<void>[] = []
    while (this.active.size < this.maxRuns && !this.residence.isDraining) {
      const id = this.queue.take()
      if (id === undefined) break
      this.active.add(id)
      woken.push(this.residence.wake(id))
    }
    return Promise.all(woken)
  }
}
