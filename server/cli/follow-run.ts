import { setTimeout as sleep } from 'node:timers/promises'
import type { Decision, Escalation } from '@/server/core/run/escalation'
import type { RunEvent } from '@/server/core/run/events'
import type { RunState } from '@/server/core/run/state'
import { statusOf } from '@/server/core/run/status'
import { advance, type RunView, viewOf } from '@/server/core/views/run-view'
import { rejectedWrites } from '@/server/core/views/story'
import type { ClusterStatus } from '@/server/engine/cluster/cluster-status'
import { ask } from './ask'
import type { CommonOptions } from './common-options'
import type { Connection } from './connect'
import { describeEscalation } from './describe-escalation'
import { describeUsage } from './describe-usage'
import { EXIT } from './exit'
import { howToDecide, openEscalations } from './inbox'
import { liveTree } from './live-tree'
import { progressLines } from './progress'
import { note, plainJson, printAnswer, printJson } from './terminal'

export interface FollowOptions extends CommonOptions {
  /** False with `--no-input`. */
  input?: boolean
  /** An escalation. What came before its decision is not news. */
  since?: string
  /** Cancels the run. */
  cancel?: AbortSignal
}

/** How often the run is looked at. Its end is seen at once. */
const FRAME_SECONDS = 0.15
/** On a cluster every run queues for a moment, which is not news. */
const LONG_IN_QUEUE = 2000

/** Shows a run until it ends or is left waiting, asks for its decisions if there is a terminal, and reports it. */
export async function followRun(connection: Connection, id: string, options: FollowOptions): Promise<void> {
  const state = await new Follower(connection, id, options).follow().catch((error) => {
    note(`Run ${id} is kept, and goes on when a server next has its data folder.`)
    throw error
  })
  process.exitCode = await report(connection, state, options)
}

class Follower {
  private readonly isTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb'
  private readonly display = this.isTerminal ? liveTree() : progressLines
  private readonly asked = new Set<string>()
  private explainAt?: number

  constructor(
    private readonly connection: Connection,
    private readonly id: string,
    private readonly options: FollowOptions,
  ) {}

  async follow(): Promise<RunState> {
    const { connection, id, options } = this
    const { events } = await connection.api.runs.events.query({ id })
    const view = viewOf(events)
    const { state } = view
    try {
      let news = events.slice(state.escalations.get(options.since ?? '')?.end?.seq ?? 0)
      for (; ; news = await this.catchUp(view)) {
        this.display.show(view, news)
        if (state.end) return state
        await this.explainQueue(state)
        const escalation = this.nextToAsk(state)
        if (options.cancel?.aborted) await this.cancel()
        else if (escalation) await this.consult(view, escalation)
        else if (statusOf(state) === 'waiting') return state
        else await connection.api.runs.get.query({ id, wait: FRAME_SECONDS })
      }
    } finally {
      this.display.release()
    }
  }

  private async catchUp(view: RunView): Promise<RunEvent[]> {
    const { events } = await this.connection.api.runs.events.query({ id: this.id, after: view.state.events.length })
    for (const event of events) advance(view, event)
    return events
  }

  /** Once for each wait. */
  private async explainQueue({ isQueued }: RunState): Promise<void> {
    this.explainAt = isQueued ? (this.explainAt ?? Date.now() + LONG_IN_QUEUE) : undefined
    if (this.explainAt === undefined || Date.now() < this.explainAt) return
    this.explainAt = Number.POSITIVE_INFINITY
    const status = await this.connection.api.health.cluster.query()
    this.display.release()
    note(`The run is queued: ${whyQueued(status)}.`)
  }

  private nextToAsk({ openEscalations }: RunState): Escalation | undefined {
    if (!this.isTerminal || !process.stdin.isTTY || this.options.input === false) return undefined
    return [...openEscalations].find(({ escalation }) => !this.asked.has(escalation.id))?.escalation
  }

  /** The run goes on meanwhile, and the question is dropped if it is settled in some other way. */
  private async consult(view: RunView, escalation: Escalation): Promise<void> {
    const { id } = escalation
    this.asked.add(id)
    this.display.release()
    let isSubmitting = false
    const submit = async (decision: Decision) => {
      isSubmitting = true
      await this.connection.api.escalations.decide.mutate({ id, ...decision }).catch((error) => {
        isSubmitting = false
        throw error
      })
    }
    const moot = new AbortController()
    const asking = ask(escalation, submit, moot.signal)
    const isOver = asking.then(() => true)
    try {
      while (!(await Promise.race([isOver, sleep(FRAME_SECONDS * 1000)])) && !this.options.cancel?.aborted) {
        await this.catchUp(view)
        if (view.state.escalations.get(id)?.end && !isSubmitting) break
      }
    } finally {
      moot.abort()
      await isOver
    }
    const end = view.state.escalations.get(id)?.end
    if (!end || (await asking)) return note('')
    note(
      end.type === 'escalation.decided' ? `  Decided elsewhere: ${end.decision}, by ${end.by}.\n` : `  ${end.reason}\n`,
    )
  }

  private async cancel(): Promise<void> {
    await this.connection.api.runs.cancel.mutate({ id: this.id }).catch((error) => {
      // It has just ended by itself, and the next look gives its outcome.
      if (error.data?.code !== 'CONFLICT') throw error
    })
  }
}

function whyQueued({ isCluster, reachesTemporal, workers }: ClusterStatus): string {
  if (isCluster && !reachesTemporal) return 'Temporal cannot be reached. It goes on when that is back'
  return workers === 0 ? 'no worker is running. Start one with “treeline worker”' : 'it waits for others to finish'
}

async function report(connection: Connection, state: RunState, { json }: FollowOptions): Promise<number> {
  const run = await connection.api.runs.get.query({ id: state.start.runId })
  // Even a run that has ended can leave a write in doubt.
  const escalations = run.openEscalations > 0 ? await openEscalations(connection, run.id) : []
  for (const escalation of escalations) note(`\n${describeEscalation(escalation)}\n  ${howToDecide(escalation)}\n`)
  if (json) printJson(escalations.length > 0 ? { ...run, escalations } : run)
  if (run.endedAt === undefined) {
    note(`The run is kept, and waits for a person${connection.url ? `: ${connection.url}/inbox` : '.'}`)
    return EXIT.waiting
  }

  for (const { tool, args } of rejectedWrites(state)) note(`Rejected, and not done: ${tool.ref} ${plainJson(args)}`)
  if (run.usage.unpriced) note('No price is known for a model of this run, so only its other limits held.')
  const usage = describeUsage({ ...run.usage, cost: run.usage.knownCost })
  const outcome = run.status === 'cancelled' ? 'was cancelled' : run.status
  note(`The ${run.rehearsal ? 'rehearsal' : 'run'} ${outcome} (${usage})${run.reason ? `: ${run.reason}` : '.'}`)
  if (!json && run.output !== null) printAnswer(run.output)
  return run.status === 'succeeded' ? EXIT.done : EXIT.failed
}
