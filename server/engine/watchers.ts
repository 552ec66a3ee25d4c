import type { RunEvent } from '@/server/core/run/events'
import type { RunSummary } from '@/server/core/run/summary'
import { Bells } from './bells'
import type { Clock } from './clock'
import { DraftReader, type Drafts, TOKEN_BATCH, type Tokens } from './drafts'
import type { Journal } from './journal'
import type { ResidentRun } from './resident-run'

const ALL_RUNS = '*'

export type RunUpdate = { events: RunEvent[] } | { tokens: Tokens[] }

/** A run has new events, or is gone. */
export interface Change {
  runId: string
  /** Whether its row in the catalog has changed, and whether a list shows that row. */
  row?: 'listed' | 'unlisted'
}

/** On a cluster, the runs that other processes drive. */
export interface DistantRuns {
  /** Someone has begun to watch. */
  watch(runId: string): void
  drafts(runId: string): Drafts | undefined
  deleted(runId: string): void
}

export interface WatchedRuns {
  resident(runId: string): ResidentRun | undefined
  stored(runId: string): Promise<RunSummary | undefined>
}

/** A watcher is a place in a journal, not a queue: when it is ready for more, it reads on from there. */
export class Watchers {
  distant?: DistantRuns
  private readonly progress = new Bells()
  private readonly statuses = new Bells()
  private readonly gathering = new Set<string>()

  constructor(
    private readonly runs: WatchedRuns,
    private readonly journal: Journal,
    private readonly clock: Clock,
  ) {}

  get watched(): string[] {
    return this.progress.topics
  }

  changed({ runId, row }: Change): void {
    this.progress.ring(runId, 'events')
    if (row) this.statuses.ring(runId)
    if (row === 'listed') this.statuses.ring(ALL_RUNS, runId)
  }

  /** For when a change may have gone unheard. Lists are left alone unless one is known to have. */
  lookAgain(listsToo: boolean): void {
    for (const runId of this.watched) this.progress.ring(runId, 'events')
    for (const topic of this.statuses.topics) if (listsToo || topic !== ALL_RUNS) this.statuses.ring(topic)
  }

  deleted(runId: string): void {
    this.changed({ runId, row: 'listed' })
    this.distant?.deleted(runId)
  }

  streamed(runId: string): void {
    if (!this.progress.isHeard(runId) || this.gathering.has(runId)) return
    this.gathering.add(runId)
    this.clock.at(this.clock.now() + TOKEN_BATCH, () => {
      this.gathering.delete(runId)
      this.progress.ring(runId, 'text')
    })
  }

  /** The committed events after `after`, and streamed text, until the run has ended and no write of it is in doubt. */
  async *watch(runId: string, after: number, signal: AbortSignal): AsyncGenerator<RunUpdate> {
    let last = after
    const reader = new DraftReader()
    for await (const news of this.progress.listen(runId, signal)) {
      if (news.size === 0) this.distant?.watch(runId)
      if (news.size === 0 || news.has('events')) {
        const { events, isOver } = await this.readOn(runId, last)
        last += events.length
        if (events.length > 0) yield { events }
        if (isOver) return
      }
      const drafts = this.distant?.drafts(runId) ?? this.runs.resident(runId)?.effects.calls
      const tokens = reader.readOn(drafts, last).filter(({ text }) => text !== '')
      if (tokens.length > 0) yield { tokens }
    }
  }

  private async readOn(runId: string, last: number): Promise<{ events: RunEvent[]; isOver: boolean }> {
    const run = this.runs.resident(runId)
    // Asked first, so that the events that are read next include the end.
    const isOver = run ? !!run.summary && isFinished(run.summary) : isFinished(await this.runs.stored(runId))
    return { isOver, events: run ? run.state.events.slice(last, run.committed) : await this.journal.read(runId, last) }
  }

  /** Also resolves if there is no such run, or when `signal` aborts. */
  async whenNotRunning(runId: string, signal: AbortSignal): Promise<void> {
    for await (const _ of this.statuses.listen(runId, signal)) {
      const summary = this.runs.resident(runId)?.summary ?? (await this.runs.stored(runId))
      if (summary?.status !== 'running') return
    }
  }

  /** The runs that have begun or changed status, or whose escalations have changed. The first names none. */
  async *changes(signal: AbortSignal): AsyncGenerator<{ runIds: string[] }> {
    for await (const runIds of this.statuses.listen(ALL_RUNS, signal)) yield { runIds: [...runIds] }
  }
}

/** Whether it has ended, and no write of it is in doubt. */
export function isFinished(summary: RunSummary | undefined): boolean {
  return !summary || (summary.endedAt !== undefined && summary.wakeAt === undefined && summary.openEscalations === 0)
}
