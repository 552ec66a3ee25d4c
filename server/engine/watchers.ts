import type { RunEvent } from '@/server/core/run/events'
import type { RunSummary } from '@/server/core/run/summary'
import { Bells } from './bells'
import type { Clock } from './clock'
import { DraftReader, type Drafts, TOKEN_BATCH, type Tokens } from './drafts'
import type { Journal } from './journal'
import type { ResidentRun } from './resident-run'

const ALL_RUNS = '*'
/** So many events are all that a watcher who stops reading keeps in memory. */
const PAGE = 256

interface EventPage {
  events: RunEvent[]
  /** How many events are about to follow. */
  behind: number
}

export type RunUpdate = EventPage | { tokens: Tokens[] }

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
      for (let isBehind = news.size === 0 || news.has('events'); isBehind && !signal.aborted; ) {
        const { isOver, ...page } = await this.readOn(runId, last)
        last += page.events.length
        isBehind = page.behind > 0
        if (page.events.length > 0) yield page
        if (isOver && !isBehind) return
      }
      const drafts = this.distant?.drafts(runId) ?? this.runs.resident(runId)?.effects.calls
      const tokens = reader.readOn(drafts, last).filter(({ text }) => text !== '')
      if (tokens.length > 0) yield { tokens }
    }
  }

  private async readOn(runId: string, last: number): Promise<EventPage & { isOver: boolean }> {
    const run = this.runs.resident(runId)
    // Asked first, so that the events that are read next include the end.
    const summary = run ? run.summary : await this.runs.stored(runId)
    const read = run
      ? run.state.events.slice(last, Math.min(run.committed, last + PAGE + 1))
      : await this.journal.read(runId, last, PAGE + 1)
    // A stored summary can be older than the journal, so it says how far behind, but not whether.
    const behind = read.length > PAGE ? Math.max(1, (summary?.lastSeq ?? 0) - last - PAGE) : 0
    return { events: read.slice(0, PAGE), behind, isOver: summary ? isFinished(summary) : !run }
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
