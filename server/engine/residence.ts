import { fold } from '@/server/core/run/fold/apply'
import type { RunState } from '@/server/core/run/state'
import { TreelineError } from '@/server/core/treeline-error'
import { type Clock, within } from './clock'
import { type Command, type CrashReport, obey } from './command'
import type { World } from './effects'
import { GroupCommit, type Receipt } from './group-commit'
import { type Append, type Claim, type Journal, readRun } from './journal'
import type { Departure, Placed, Placement } from './placement'
import { ResidentRun, type RunHost } from './resident-run'
import type { Room } from './room'

/** How much longer than model calls a tool is waited for, so that its outcome need not go to a person. */
const TOOL_GRACE = 5000

export interface ResidenceOptions {
  journal: Journal
  clock: Clock
  room?: Room
  place(residence: Residence): Placement
  worldOf(run: ResidentRun): World
  onCommit(append: Append): void
  onText(runId: string): void
  onError(error: unknown, runId?: string): void
}

/** Which runs are in memory. One that waits, queues or has ended is not: it is read again when it is wanted. */
export class Residence implements RunHost {
  readonly journal: Journal
  readonly clock: Clock
  readonly placement: Placement
  readonly worldOf: RunHost['worldOf']
  readonly onError: ResidenceOptions['onError']
  /** Whether it is on its way to closing, and so gives no run its turn. */
  isDraining = false
  private readonly commits: GroupCommit
  private readonly runs = new Map<string, ResidentRun>()
  private readonly loading = new Map<string, Promise<void>>()
  private readonly alarms = new Map<string, { time: number; cancel(): void }>()
  private isClosed = false

  constructor(private readonly options: ResidenceOptions) {
    this.journal = options.journal
    this.clock = options.clock
    this.commits = new GroupCommit(options.journal, options.clock, options.room)
    this.worldOf = options.worldOf
    this.onError = options.onError
    this.placement = options.place(this)
    options.room?.on('free', () => {
      for (const run of this.all) {
        run.report({ type: 'unpause' })
        this.review(run)
      }
    })
  }

  get all(): ResidentRun[] {
    return [...this.runs.values()]
  }

  get(runId: string): ResidentRun | undefined {
    return this.runs.get(runId)
  }

  /** Takes in a new run, and resolves once it is stored. */
  admit(placed: Placed, begin: (isHeld: boolean) => RunState, claim?: Claim): Promise<void> {
    this.refuseIfClosed()
    const isHeld = !this.isTurnOf(placed)
    return this.enter(new ResidentRun(begin(isHeld), 0, isHeld, this, claim)).whenStored()
  }

  /** Acts on a run, reading it if need be, and resolves once the outcome is stored. */
  async visit<Outcome>(runId: string, act: (run: ResidentRun) => Outcome): Promise<Outcome> {
    const { room } = this.options
    const run = this.runs.get(runId)
    try {
      this.refuseIfClosed()
      room?.refuseIfFull()
      if (!run) return this.load(runId).then(() => this.visit(runId, act))
      if (run.isHeld && this.isTurnOf(run)) {
        this.placement.working?.(run)
        run.takeTurn()
      }
      const outcome = act(run)
      await (room?.unlessFull(run.whenStored()) ?? run.whenStored())
      return outcome
    } finally {
      if (run) this.review(run)
    }
  }

  /** Carries out a command in this process. */
  command(runId: string, command: Command): Promise<CrashReport | undefined> {
    return this.visit(runId, (run) => obey(run, command))
  }

  /** Has a run look again at what it can do. It never rejects. */
  async wake(runId: string): Promise<void> {
    const { room } = this.options
    let isRead = false
    try {
      await this.visit(runId, (run) => {
        isRead = true
        run.report({ type: 'alarm' })
      })
    } catch (fault) {
      if (this.isClosed || isRead) return
      if (room?.isFull) room.once('free', () => void this.wake(runId))
      else this.placement.left({ id: runId, fault })
    }
  }

  setAlarm(runId: string, time: number | undefined): void {
    const current = this.alarms.get(runId)
    if (current?.time === time) return
    current?.cancel()
    this.alarms.delete(runId)
    if (time === undefined || this.isClosed) return
    const cancel = this.clock.at(time, () => {
      this.alarms.delete(runId)
      void this.wake(runId)
    })
    this.alarms.set(runId, { time, cancel })
  }

  commit(append: Append, receipt: Receipt): void {
    this.commits.add(this.placement.amend?.(append) ?? append, receipt)
  }

  committed(run: ResidentRun, append: Append): void {
    this.review(run)
    this.options.onCommit(append)
  }

  streamed(run: ResidentRun): void {
    this.options.onText(run.id)
  }

  /** As if Treeline had died, for this run alone. Nothing more is spent on it until it is read again. */
  lost(run: ResidentRun, fault: unknown): void {
    this.dismiss(run, fault)
  }

  /** Sends runs away, once their calls have finished or `grace` milliseconds have passed. Tools get longer. */
  async release(runs: readonly ResidentRun[], grace: number): Promise<void> {
    const allGone = Promise.all(runs.map((run) => run.departure))
    const tell = (order: (run: ResidentRun) => void) => {
      for (const run of runs) {
        order(run)
        this.review(run)
      }
    }
    tell((run) => run.beginLeaving())
    if (grace > 0) await within(this.clock, grace, allGone)
    tell((run) => run.effects.stopCalls())
    await within(this.clock, TOOL_GRACE, allGone)
    tell((run) => run.effects.stopAll())
  }

  drain(grace: number): Promise<void> {
    this.isDraining = true
    return this.release(this.all, grace)
  }

  async close(): Promise<void> {
    this.isClosed = this.isDraining = true
    for (const runId of this.alarms.keys()) this.setAlarm(runId, undefined)
    await Promise.allSettled(this.loading.values())
    await this.drain(0)
    await Promise.allSettled(this.all.map((run) => run.whenStored()))
  }

  private isTurnOf(run: Placed): boolean {
    return !this.isDraining && this.placement.isTurnOf(run)
  }

  private enter(run: ResidentRun): ResidentRun {
    this.runs.set(run.id, run)
    if (!run.isHeld) this.placement.working?.(run)
    return run
  }

  private review(run: ResidentRun): void {
    if (this.runs.get(run.id) !== run) return
    if (run.isAtRest) this.dismiss(run)
    else this.setAlarm(run.id, run.alarm)
  }

  private dismiss(run: ResidentRun, fault?: unknown): void {
    const { id, evalId, summary, alarm } = run
    const departure: Departure = { id, evalId, summary, alarm, fault }
    this.runs.delete(id)
    this.setAlarm(id, undefined)
    run.depart(departure)
    this.placement.left(departure)
  }

  private load(runId: string): Promise<void> {
    const loading = this.loading.get(runId) ?? this.read(runId).finally(() => this.loading.delete(runId))
    this.loading.set(runId, loading)
    return loading
  }

  private async read(runId: string): Promise<void> {
    const state = fold(await readRun(this.journal, runId))
    await this.placement.vet?.(state)
    this.refuseIfClosed()
    const isHeld = !this.isTurnOf({ id: runId, evalId: state.start.evalCase?.evalId })
    this.enter(new ResidentRun(state, state.events.length, isHeld, this)).resume()
  }

  private refuseIfClosed(): void {
    if (this.isClosed) throw new TreelineError('unavailable', 'Treeline is shutting down. Try again once it is back.')
  }
}
