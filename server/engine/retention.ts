import { DAY, HOUR } from '@/server/core/overview/periods'
import type { Archive } from './archive'
import { type Clock, sleep } from './clock'
import type { SettingsStore } from './connections'
import type { Room } from './room'

const SETTING = 'retention-days'
/** Few enough that a commit never waits long behind them. */
const RUNS_AT_A_TIME = 50

interface RetentionOptions {
  archive: Archive
  settings: SettingsStore
  clock: Clock
  room?: Room
  onDeleted(runId: string): void
  onError(error: unknown): void
}

/** Deletes runs: when a person says so, and by age if the operator has set one. */
export class Retention {
  private nap = new AbortController()
  private isClosed = false
  private sweeping?: Promise<void>

  constructor(private readonly options: RetentionOptions) {}

  /** For how long a run is kept once it has ended. Null is for ever. */
  async days(): Promise<number | null> {
    return JSON.parse((await this.options.settings.get(SETTING)) ?? 'null')
  }

  async setDays(days: number | null): Promise<void> {
    await this.options.settings.set(SETTING, JSON.stringify(days))
    this.nap.abort()
  }

  countOlderThan(days: number): Promise<number> {
    return this.options.archive.countEndedBefore(this.options.clock.now() - days * DAY)
  }

  /** Returns those that were over, and so are gone. */
  async delete(runIds: readonly string[]): Promise<string[]> {
    const { archive, clock, room, onDeleted } = this.options
    const deleted: string[] = []
    for (let from = 0; from < runIds.length; from += RUNS_AT_A_TIME) {
      const deleteSome = () => archive.delete(runIds.slice(from, from + RUNS_AT_A_TIME))
      for (const runId of await (room?.toMakeRoom(deleteSome) ?? deleteSome())) {
        deleted.push(runId)
        onDeleted(runId)
      }
      await new Promise<void>((resolve) => clock.soon(resolve))
    }
    return deleted
  }

  /** Sweeps now, every hour, and whenever the setting changes. */
  start(): void {
    this.sweeping = this.keepSweeping()
  }

  async close(): Promise<void> {
    this.isClosed = true
    this.nap.abort()
    await this.sweeping
  }

  private async keepSweeping(): Promise<void> {
    while (!this.isClosed) {
      this.nap = new AbortController()
      const foundSome = await this.sweepSome().catch(this.options.onError)
      if (!foundSome) await sleep(this.options.clock, HOUR, this.nap.signal)
    }
  }

  // The setting is read each time, so that turning it off stops a long sweep.
  private async sweepSome(): Promise<boolean> {
    const { archive, clock } = this.options
    const days = await this.days()
    const expired = days === null ? [] : await archive.endedBefore(clock.now() - days * DAY, RUNS_AT_A_TIME)
    return (await this.delete(expired)).length > 0
  }
}
