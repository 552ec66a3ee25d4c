/**
 * What happens when the disk fills. Outcomes that cannot be stored are held in memory, so nothing that follows from
 * them starts and nothing is paid for twice. Commands are refused. Once there is room, all goes on by itself.
 */
import { EventEmitter } from 'node:events'
import { TreelineError } from '@/server/core/treeline-error'
import { type Clock, sleep } from './clock'

const LOOK_EVERY = 1000

export const DISK_IS_FULL =
  'The disk with Treeline’s data is full, or cannot be written. Runs are paused, and go on when there is room. ' +
  'Free some space, or delete old runs.'

export interface Disk {
  /** Whether this failure, or one that caused it, is for want of room. */
  isFull(error: unknown): boolean
  /** Whether there is room to work, beyond a reserve, which this takes if it has not been taken. */
  hasRoom(): boolean
  freeReserve(): void
}

/** Returns false if there was still no room for it. */
type Attempt = () => Promise<boolean>

export class Room extends EventEmitter<{ full: [cause: unknown]; free: [] }> {
  isFull = false
  private readonly held = new Map<Attempt, () => void>()
  private readonly closing = new AbortController()
  private watching?: Promise<void>
  private borrowers = 0

  constructor(
    private readonly disk: Disk,
    private readonly clock: Clock,
  ) {
    super()
    this.setMaxListeners(0)
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted
  }

  /** Finds a full disk before a write does. */
  look(): void {
    if (!this.disk.hasRoom()) this.pause()
  }

  /** Returns whether the failure was for want of room, and if so pauses work. */
  notice(error: unknown): boolean {
    if (!this.disk.isFull(error)) return false
    this.pause(error)
    return true
  }

  refuseIfFull(): void {
    if (this.isFull) throw new TreelineError('unavailable', DISK_IS_FULL)
  }

  /** For a command that was taken before the disk was known to be full. Its caller is not kept waiting. */
  unlessFull(stored: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        const fate = 'This request is held too, and takes effect then, unless Treeline is stopped first.'
        reject(new TreelineError('unavailable', `${DISK_IS_FULL} ${fate}`))
      }
      if (this.isFull) giveUp()
      else this.once('full', giveUp)
      stored.then(resolve, reject).finally(() => this.off('full', giveUp))
    })
  }

  /** While the disk is full: makes the attempt whenever there seems to be room, until it works or this is closed. */
  keepTrying(attempt: Attempt): Promise<void> {
    return new Promise((resolve) => this.held.set(attempt, resolve))
  }

  /** For a deletion, which takes room before it gives any. */
  toMakeRoom<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.isFull) this.disk.freeReserve()
    return this.withReserve(work)
  }

  /** For what must work on a full disk, such as starting up. `work` may be done twice. */
  async withReserve<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    this.borrowers++
    try {
      return await work()
    } catch (error) {
      if (!this.notice(error)) throw error
      this.disk.freeReserve()
      return await work()
    } finally {
      this.borrowers--
    }
  }

  /** What is still held gets the reserve, so that a shutdown need not lose it. */
  async close(): Promise<void> {
    if (this.held.size > 0 && !this.isClosed) this.disk.freeReserve()
    this.closing.abort()
    await this.watching
  }

  private pause(cause?: unknown): void {
    if (this.isFull || this.isClosed) return
    this.isFull = true
    this.watching = this.watch()
    this.emit('full', cause)
  }

  private async watch(): Promise<void> {
    do {
      await sleep(this.clock, LOOK_EVERY, this.closing.signal)
    } while (!(await this.storeWhatIsHeld()))
    this.isFull = false
    for (const done of this.held.values()) done()
    this.held.clear()
    if (!this.isClosed) this.emit('free')
  }

  private async storeWhatIsHeld(): Promise<boolean> {
    if (!this.isClosed && (this.borrowers > 0 || !this.disk.hasRoom())) return false
    for (const attempt of this.held.keys()) if (!(await attempt())) return false
    return true
  }
}
