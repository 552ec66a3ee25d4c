import type { Escalation, Matter } from '../escalation'
import type { BriefEventBody, EventBody, RunEvent } from '../events'
import { apply } from '../fold/apply'
import { lineage } from '../lookup'
import { publicId } from '../public-id'
import type { Brief, RunState } from '../state'
import { excerpt, type Text } from '../text'

const TASK_EXCERPT = 2000

/** What the engine allows a run for the moment. */
export interface Terms {
  /** For a run that shares a limit with others: the most dollars that it may have spent and reserved. */
  ceiling?: number
  /** It is not the run's turn, so it starts no call to a model or a tool. All else goes on as ever. */
  isHeld?: boolean
}

/** All that follows from one input. Each event is applied as it is emitted, so the next choice sees it. */
export class Step {
  readonly events: RunEvent[] = []

  constructor(
    readonly state: RunState,
    readonly now: number,
    readonly terms: Terms = {},
  ) {}

  /** Whether a call may start. If not, the run is queued. */
  takeTurn(): boolean {
    if (this.terms.isHeld && !this.state.isQueued) this.emit({ type: 'run.queued' })
    return !this.terms.isHeld
  }

  /** Returns the event's `seq`. */
  emit(body: EventBody): number {
    const event = { seq: this.state.events.length + 1, at: this.now, ...body }
    apply(this.state, event)
    this.events.push(event)
    return event.seq
  }

  on(brief: Brief, body: BriefEventBody): number {
    return this.emit({ ...body, node: brief.node.name, brief: brief.id })
  }

  /** Gives one of the brief's tool calls its one result. */
  answer(brief: Brief, toolCall: string, output: Text | string, extra?: { isError?: true; reports?: number[] }): void {
    this.on(brief, {
      type: 'tool.answered',
      toolCall,
      output: typeof output === 'string' ? [output] : output,
      ...extra,
    })
  }

  /** Returns the escalation's id. */
  escalate(brief: Brief, matter: Matter): string {
    const { runId } = this.state.start
    const { name: node, deadline } = brief.node
    const escalation: Escalation = {
      id: publicId(this.state, this.state.events.length + 1),
      runId,
      node,
      brief: brief.id,
      task: excerpt(brief.task, TASK_EXCERPT),
      inputs: brief.inputs && excerpt(brief.inputs, TASK_EXCERPT),
      supervisors: lineage(brief)
        .slice(1)
        .map((above) => above.node.name)
        .reverse(),
      deadline: deadline === undefined ? undefined : this.now + deadline,
      ...matter,
    }
    this.emit({ type: 'escalation.opened', node, escalation })
    return escalation.id
  }
}
