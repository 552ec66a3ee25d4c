import { TreelineError } from '@/server/core/treeline-error'
import type { Clock } from './clock'
import { type Append, type Journal, StaleWriterError } from './journal'
import { DISK_IS_FULL, type Room } from './room'

/** Called in the order of the appends. Callbacks, not promises: a run must learn of a failure before it appends again. */
export interface Receipt {
  stored(): void
  failed(error: unknown): void
}

interface Entry {
  append: Append
  receipt: Receipt
}

/** All runs share commits: whatever gathers while one is being synced, or waits for room, goes into the next. */
export class GroupCommit {
  private queue: Entry[] = []
  private isBusy = false

  constructor(
    private readonly journal: Journal,
    private readonly clock: Clock,
    private readonly room?: Room,
  ) {}

  add(append: Append, receipt: Receipt): void {
    this.queue.push({ append, receipt })
    if (this.room?.isFull && isNewRun(append)) this.clock.soon(() => this.turnAwayNewRuns())
    this.schedule()
  }

  private schedule(): void {
    if (this.isBusy || this.queue.length === 0) return
    this.isBusy = true
    this.clock.soon(() => void this.flush())
  }

  private async flush(): Promise<void> {
    if (this.room?.isFull || !(await this.commit())) await this.room?.keepTrying(() => this.commit())
    this.isBusy = false
    this.schedule()
  }

  /** Returns false if there was no room, and the appends are still in the queue. */
  private async commit(): Promise<boolean> {
    const batch = this.queue.splice(0)
    try {
      if (batch.length > 0) await this.journal.commit(batch.map(({ append }) => append))
    } catch (error) {
      this.queue = [...batch, ...this.queue]
      if (this.room?.notice(error) && !this.room.isClosed) {
        this.turnAwayNewRuns()
        return false
      }
      this.refuse(error instanceof StaleWriterError ? error.runIds : batch.map(({ append }) => append.runId), error)
      return true
    }
    for (const { receipt } of batch) receipt.stored()
    return true
  }

  /** Whoever asked for one is told that it failed, and may ask again; so it must never start later. */
  private turnAwayNewRuns(): void {
    const runIds = this.queue.filter(({ append }) => isNewRun(append)).map(({ append }) => append.runId)
    this.refuse(runIds, new TreelineError('unavailable', DISK_IS_FULL))
  }

  /** A run's later appends fail with the one that failed, or its journal would have a gap. */
  private refuse(runIds: readonly string[], error: unknown): void {
    const failed = new Set(runIds)
    const entries = this.queue
    this.queue = entries.filter(({ append }) => !failed.has(append.runId))
    for (const { append, receipt } of entries) if (failed.has(append.runId)) receipt.failed(error)
  }
}

/** A case of an eval has no caller, and can wait. */
function isNewRun({ events, summary }: Append): boolean {
  return events[0]?.seq === 1 && !summary?.evalId
}
