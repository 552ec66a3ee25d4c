import { nextAlarm } from '@/server/core/run/decide/timers'
import type { Decision, Escalation } from '@/server/core/run/escalation'
import type { EventOf, RunEvent } from '@/server/core/run/events'
import { apply } from '@/server/core/run/fold/apply'
import { required, rootBrief } from '@/server/core/run/lookup'
import type { Brief, RunState } from '@/server/core/run/state'
import { outputOf, statusOf } from '@/server/core/run/status'
import type { ForkRequest } from '@/server/engine/engine'
import type { Stage } from './stage'

/** A run as its stored journal shows it. */
export class StagedRun {
  constructor(
    private readonly stage: Stage,
    readonly state: RunState,
  ) {}

  get id() {
    return this.state.start.runId
  }

  get status() {
    return statusOf(this.state)
  }

  get output() {
    return outputOf(this.state)
  }

  get usage() {
    return rootBrief(this.state).account.usage
  }

  get escalations(): Escalation[] {
    return [...this.state.openEscalations].map(({ escalation }) => escalation)
  }

  events<Type extends RunEvent['type']>(type: Type): EventOf<Type>[] {
    return this.state.events.filter((event): event is EventOf<Type> => event.type === type)
  }

  briefs(node: string): Brief[] {
    return [...this.state.briefs.values()].filter((brief) => brief.node.name === node && brief.role !== 'judge')
  }

  /** The node's latest. */
  brief(node: string): Brief {
    return required(this.briefs(node).at(-1), `brief for ${node}`)
  }

  /** Waits for `holds`. Whenever the run has only time to wait for, the clock jumps ahead. */
  async until(holds: () => unknown): Promise<this> {
    const { state, stage } = this
    for (;;) {
      for (const event of await stage.store.journal.read(this.id, state.events.length)) apply(state, event)
      if (holds()) return this
      if (state.callsInFlight.size + state.toolsInFlight.size === 0) {
        const alarm = nextAlarm(state, stage.clock.now())
        const standing = JSON.stringify([state.end, this.escalations])
        if (alarm === undefined) throw new Error(`The run is ${this.status}, and will not move: ${standing}`)
        stage.clock.advance(alarm - stage.clock.now())
      }
      const updates = stage.engine.watchers.watch(this.id, state.events.length, new AbortController().signal)
      for await (const update of updates) if ('events' in update) break
    }
  }

  /** Waits until it has ended, or only a person can move it. */
  settled(): Promise<this> {
    return this.until(() => this.status !== 'running')
  }

  /** Decides the oldest open escalation, unless one is given. */
  async decide(decision: Decision, escalation = this.escalations[0]): Promise<this> {
    await this.stage.engine.decide(required(escalation, 'open escalation').id, decision, 'owner')
    return this.until(() => true)
  }

  /** Forks it, and waits until the fork has ended or only a person can move it. */
  async fork(request: ForkRequest): Promise<StagedRun> {
    return (await this.stage.open(await this.stage.engine.fork(this.id, request))).settled()
  }

  async crash(node: string) {
    const report = await this.stage.engine.crash(this.id, node, 'owner')
    await this.until(() => true)
    return report
  }
}
