import { figuresOf } from '@/server/core/overview/figures'
import { decide, type Input } from '@/server/core/run/decide/decide'
import { nextAlarm } from '@/server/core/run/decide/timers'
import type { RunEvent } from '@/server/core/run/events'
import { fold } from '@/server/core/run/fold/apply'
import type { RunState } from '@/server/core/run/state'
import { outputOf, summarize } from '@/server/core/run/status'
import type { RunSummary } from '@/server/core/run/summary'
import { TreelineError } from '@/server/core/treeline-error'
import type { Clock } from './clock'
import { Effects, type World } from './effects'
import type { Receipt } from './group-commit'
import type { Append, Claim } from './journal'
import type { Departure } from './placement'

export interface RunHost {
  readonly clock: Clock
  commit(append: Append, receipt: Receipt): void
  worldOf(run: ResidentRun): World
  /** `append` is on disk, and its effects have started. */
  committed(run: ResidentRun, append: Append): void
  /** The run's state has got ahead of its journal, and is of no more use. */
  lost(run: ResidentRun, error: unknown): void
  streamed(run: ResidentRun): void
  onError(error: unknown, runId: string): void
}

/** A run that is in memory: an input is decided on, its events are committed, and only then do their effects start. */
export class ResidentRun {
  readonly id: string
  readonly evalId?: string
  readonly effects: Effects
  /** Its host calls `depart` when it leaves memory. */
  depart: (departure: Departure) => void = () => {}
  readonly departure = new Promise<Departure>((resolve) => (this.depart = resolve))
  /** As of the last commit, like all that is shown to anyone. Absent until the first. */
  summary?: RunSummary
  /** When it must next be given an `alarm`. */
  alarm?: number
  private readonly world: World
  private decided: RunSummary | undefined
  private stored = Promise.resolve()
  private isLost = false
  private isLeaving = false

  /** The first `committed` of the state's events are in the journal already. A run that `isHeld` starts no call. */
  constructor(
    public state: RunState,
    public committed: number,
    public isHeld: boolean,
    private readonly host: RunHost,
    claim?: Claim,
  ) {
    this.id = state.start.runId
    this.evalId = state.start.evalCase?.evalId
    this.world = host.worldOf(this)
    this.effects = new Effects(this, this.world, host.clock)
    if (committed > 0) this.summary = this.decided = summarize(state)
    else this.append(state.events.slice(), (state.fork ?? state.start).at, claim)
  }

  /** Whether nothing is under way, so that it needs no memory until someone acts, its alarm is due or its turn comes. */
  get isAtRest(): boolean {
    const isStored = this.committed === this.state.events.length
    return isStored && this.effects.isIdle && (this.isHeld || this.summary?.status !== 'running')
  }

  /** Takes up what the journal left under way. A tool that is safe to repeat stays in flight, and is sent again. */
  resume(): void {
    const sent = [...this.state.toolsInFlight].flatMap((use) => use.sent ?? [])
    const policies = this.state.queuedTools.size > 0 ? this.world.changedPolicies() : undefined
    this.report({ type: 'resume', policies })
    if (!this.isHeld) this.effects.start(sent)
  }

  takeTurn(): void {
    if (!this.isHeld || this.isLeaving) return
    this.isHeld = false
    this.resume()
  }

  /** What is under way may finish, and nothing more starts. */
  beginLeaving(): void {
    this.isHeld = this.isLeaving = true
  }

  /** Returns the events that follow from `input`. A command that cannot be obeyed throws. */
  send(input: Input): RunEvent[] {
    const { events } = this.state
    const before = events.length
    // The machine's clock can be set back, but a journal's times never run backwards.
    const now = Math.max(this.host.clock.now(), events.at(-1)?.at ?? 0)
    try {
      const decided = decide(this.state, input, now, { ceiling: this.world.ceiling?.(), isHeld: this.isHeld })
      this.append(decided, now)
      return decided
    } catch (error) {
      if (events.length > before) this.state = fold(events.slice(0, before))
      throw error
    }
  }

  /** For an input that nobody is waiting on. Were it dropped, the next start would pay for the same call and fault. */
  report(input: Input): void {
    try {
      this.send(input)
    } catch (error) {
      this.host.onError(error, this.id)
      if (input.type === 'fault') this.lose(error)
      else this.report({ type: 'fault', reason: String(error) })
    }
  }

  streamed(): void {
    this.host.streamed(this)
  }

  /** Resolves once all that has been decided so far is on disk. */
  whenStored(): Promise<void> {
    return this.stored
  }

  private append(events: RunEvent[], now: number, claim?: Claim): void {
    this.alarm = nextAlarm(this.state, now)
    if (events.length === 0) return
    this.effects.stopWithdrawn(events)

    const summary = summarize(this.state)
    if (summary.status !== 'running') summary.wakeAt = this.state.toolsInFlight.size > 0 ? now : this.alarm
    const isListed =
      summary.status !== 'running' ||
      this.decided?.status !== 'running' ||
      this.decided.queued !== summary.queued ||
      events.some(({ type }) => type.startsWith('escalation.'))
    const figures = this.state.end && this.decided?.endedAt === undefined ? figuresOf(this.state) : undefined
    this.decided = summary
    const output = outputOf(this.state)
    const append: Append = { runId: this.id, events, output, figures, claim }
    append[isListed ? 'summary' : 'progress'] = summary

    this.stored = new Promise((resolve, reject) => {
      this.host.commit(append, {
        stored: () => {
          this.committed += events.length
          this.summary = summary
          if (!this.isLost) this.effects.start(events)
          this.host.committed(this, append)
          this.world.committed?.()
          resolve()
        },
        failed: (cause) => {
          this.lose(cause)
          const message = 'Treeline could not write to its database, so nothing was changed. Its log has the cause.'
          reject(cause instanceof TreelineError ? cause : new TreelineError('unavailable', message, { cause }))
        },
      })
    })
    // The host has been told, whether or not a command is waiting too.
    this.stored.catch(() => {})
  }

  private lose(error: unknown): void {
    if (this.isLost) return
    this.isLost = true
    this.effects.stopAll()
    this.host.lost(this, error)
  }
}
