/**
 * Drives the real engine on a fake clock and disk, with simulated models, tools and people. Trouble comes for a
 * while; then it stops, and every run must get to its end. A seed replays it all exactly.
 */
import { setImmediate as nextTick } from 'node:timers/promises'
import type { Decision, Escalation } from '@/server/core/run/escalation'
import type { RunEvent } from '@/server/core/run/events'
import { ownEvents } from '@/server/core/run/fork/own-events'
import { spell } from '@/server/core/run/text'
import { readTree } from '@/server/core/tree/read-tree'
import { TreelineError } from '@/server/core/treeline-error'
import type { Clock } from '@/server/engine/clock'
import { Engine, type RunOrder } from '@/server/engine/engine'
import type { Append } from '@/server/engine/journal'
import { FakeClock } from '../fake-clock'
import { Dice } from './dice'
import { Disk, DiskFull, type StoredRun } from './disk'
import { jobOf } from './model-mind'
import { decideOn } from './person'
import { Provider, type SeenCall } from './provider'
import { randomTreeFile } from './random-tree'
import { Shop } from './shop'
import { Weather } from './weather'

const MAX_STEPS = 200_000
const MAX_FORKS = 3

export interface Decided {
  escalation: Escalation
  decision: Decision
  isAcknowledged: boolean
}

export class Simulation {
  readonly disk: Disk
  readonly provider: Provider
  readonly shop: Shop
  readonly decisions: Decided[] = []
  /** By run, the events that a watcher was shown. */
  readonly shown = new Map<string, RunEvent[]>()
  /** What went wrong as it happened, as against what the journals show afterwards. */
  readonly violations: { promise: string; detail: string }[] = []
  /** When the process last died, or the disk last refused a commit. */
  lastLoss = 0

  private readonly clock = new FakeClock()
  private readonly dice: Dice
  private readonly weather: Weather
  private readonly orders: RunOrder[]
  private readonly callsMade = new Map<StoredRun | undefined, number>()
  private commitsUntilHealed: number
  private life?: { engine: Engine; end: AbortController; firstCall: number; isStopping?: boolean }

  constructor(seed: number) {
    const dice = new Dice(seed)
    this.dice = dice
    this.weather = new Weather(dice)
    this.commitsUntilHealed = dice.between(20, 300)
    this.orders = ['a', 'b']
      .slice(0, dice.chance(0.2) ? 2 : 1)
      .map((name) => orderFor(randomTreeFile(dice), `job:${name}`))
    this.provider = new Provider(dice, this.weather, (call) => this.checkCall(call))
    this.shop = new Shop(dice, this.weather, ({ key }) => this.checkWrite(key))
    this.disk = new Disk(dice, this.weather, {
      stored: (append) => this.react(append),
      refused: () => this.noteLoss(),
      die: () => this.die(),
    })
  }

  async run(): Promise<void> {
    this.boot()
    for (const order of this.orders) this.command((engine) => engine.start(order))
    await this.comeToRest()
    for (let forks = 0; forks < MAX_FORKS && this.dice.chance(0.3); forks++) {
      this.forkLastRun()
      await this.comeToRest()
    }
  }

  /** From any event, sometimes with another task or quite another tree. Trouble comes back for it. */
  private forkLastRun(): void {
    const { dice } = this
    const [runId, { events } = { events: [] }] = [...this.disk.runs].at(-1) ?? []
    const [start] = events
    if (runId === undefined || start?.type !== 'run.started') return
    const { seq, ...event } = dice.pick(dice.chance(0.5) ? events : events.filter((each) => 'task' in each))
    const task = 'task' in event ? dice.maybe(0.5, `${spell(events, event.task)} Take more care.`) : undefined
    const yaml = dice.chance(0.5)
      ? randomTreeFile(dice)
      : start.setup.yaml.replace('"n1":{', '"n1":{"instructions":"New",')
    const revision = dice.maybe(0.4, orderFor(yaml, start.request))
    this.weather.isHealed = false
    this.commitsUntilHealed = dice.between(1, 100)
    this.command((engine) => engine.fork(runId, { seq, task, revision }))
  }

  private async comeToRest(): Promise<void> {
    for (let steps = 0; ; steps++) {
      await nextTick()
      if (!this.clock.step()) break
      if (steps === MAX_STEPS) return this.violate('progress', 'It never came to rest.')
    }
  }

  private runOf({ request }: SeenCall): StoredRun | undefined {
    const job = jobOf(request).split('/')[0]
    return [...this.disk.runs.values()].findLast(
      ({ events: [start] }) => start?.type === 'run.started' && start.request.startsWith(job ?? ''),
    )
  }

  private boot(): void {
    const end = new AbortController()
    const at: Clock['at'] = (time, fire) => this.clock.at(time, () => end.signal.aborted || fire())
    const clock: Clock = { now: () => this.clock.now(), at, soon: (fire) => void at(0, fire) }
    const disk = this.disk.connect(clock)
    const engine = new Engine({
      ...{ clock, journal: disk, catalog: disk, maxRuns: this.dice.pick([1, 2]) },
      models: this.provider.connect(clock),
      tools: this.shop.connect(clock),
      onError: (error) => this.noteError(error),
    })
    this.life = { engine, end, firstCall: this.provider.calls.length }
    void engine.recover()
    for (const runId of this.disk.runs.keys()) void this.watch(runId)
  }

  private die(): void {
    this.noteLoss()
    this.end()
  }

  private async shutDown(): Promise<void> {
    const { life, dice } = this
    if (!life || life.isStopping) return
    life.isStopping = true
    await life.engine.drain(dice.pick([0, 500, 30_000]))
    await new Promise<void>((resolve) => this.after(dice.pick([0, 30_000]), resolve))
    if (this.life === life) await life.engine.close()
    if (this.life === life) this.end()
  }

  private end(): void {
    this.life?.end.abort()
    this.life = undefined
    this.after(this.dice.pick([100, 5000, 3_600_000]), () => this.boot())
  }

  private noteLoss(): void {
    this.lastLoss = this.clock.now()
  }

  private async watch(runId: string): Promise<void> {
    if (!this.life) return
    const shown = this.shown.get(runId) ?? []
    this.shown.set(runId, shown)
    for await (const update of this.life.engine.watchers.watch(runId, shown.length, this.life.end.signal)) {
      if ('events' in update) shown.push(...update.events)
    }
  }

  /** What people do once something is on disk. */
  private react({ runId, events }: Append): void {
    const { dice, weather } = this
    if (--this.commitsUntilHealed === 0) weather.isHealed = true
    if (events[0]?.seq === 1) void this.watch(runId)
    for (const event of ownEvents(events)) if (event.type === 'escalation.opened') this.attend(event.escalation)

    const [start] = this.disk.runs.get(runId)?.events ?? []
    if (start?.type === 'run.started' && weather.brings('crashes')) {
      const { name } = dice.pick(start.setup.tree.nodes)
      this.after(dice.between(0, 2000), () => this.command((engine) => engine.crash(runId, name, 'person')))
    }
    if (weather.brings('shutdowns')) this.after(dice.between(0, 2000), () => void this.shutDown())
    if (weather.brings('cancels')) {
      this.after(dice.between(0, 2000), () => this.command((engine) => this.cancel(engine, runId)))
    }
  }

  /** Comes back to an escalation until it is closed. Sometimes two people do. */
  private attend(escalation: Escalation): void {
    this.after(this.dice.pick([1, 1000, 20_000, 400_000]), () => {
      const events = this.disk.runs.get(escalation.runId)?.events ?? []
      if (events.some((event) => closes(event, escalation))) return
      for (let people = this.dice.chance(0.1) ? 2 : 1; people > 0; people--) {
        const decision = decideOn(escalation, this.dice, this.weather, this.shop)
        const decided = { escalation, decision, isAcknowledged: false }
        this.command(async (engine) => {
          this.decisions.push(decided)
          await engine.decide(escalation.id, decision, 'person')
          decided.isAcknowledged = true
        })
      }
      this.attend(escalation)
    })
  }

  private async cancel(engine: Engine, runId: string): Promise<void> {
    await engine.cancel(runId, 'person')
    const run = this.disk.runs.get(runId)
    const calls = this.provider.calls.slice(this.life?.firstCall)
    if (calls.some((call) => !call.hasEnded && !call.signal.aborted && this.runOf(call) === run)) {
      this.violate('progress', 'A call outlived the cancelling of its run.')
    }
  }

  /** Effects start only after their commit, and a run that has ended has none. */
  private checkCall(call: SeenCall): void {
    const run = this.runOf(call)
    const events = ownEvents(run?.events ?? [])
    const made = (this.callsMade.get(run) ?? 0) + 1
    this.callsMade.set(run, made)
    if (made > events.filter(({ type }) => type === 'call.started').length) {
      this.violate('committed', 'A model was called before that was on disk.')
    }
    if (events.some(({ type }) => type === 'run.ended')) this.violate('progress', 'A model was called after the end.')
  }

  private checkWrite(key: string): void {
    const sent = [...this.disk.runs].flatMap(([runId, { events }]) =>
      ownEvents(events).filter((event) => event.type === 'tool.sent' && `${runId}-${event.toolUse}` === key),
    )
    if (this.shop.received.filter((request) => request.key === key).length >= sent.length) {
      this.violate('once', 'A write was sent before that was on disk.')
    }
  }

  /** A person's request, which is simply lost if Treeline is down. */
  private command(request: (engine: Engine) => Promise<unknown>): void {
    if (this.life) request(this.life.engine).catch((error) => this.noteError(error))
  }

  private noteError(error: unknown): void {
    if (error instanceof DiskFull || error instanceof TreelineError) return
    this.violate('progress', error instanceof Error ? `${error.stack}` : String(error))
  }

  private after(delay: number, act: () => void): void {
    this.clock.at(this.clock.now() + delay, act)
  }

  private violate(promise: string, detail: string): void {
    this.violations.push({ promise, detail })
  }
}

function orderFor(yaml: string, request: string): RunOrder {
  const { tree, problems } = readTree(yaml)
  if (!tree) throw new Error(`${JSON.stringify(problems)} in ${yaml}`)
  return { yaml, tree, request }
}

function closes(event: RunEvent, { id }: Escalation): boolean {
  return (event.type === 'escalation.decided' || event.type === 'escalation.withdrawn') && event.escalation === id
}
