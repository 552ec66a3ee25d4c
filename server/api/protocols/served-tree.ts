import { getTRPCErrorFromUnknown } from '@trpc/server'
import { ZodError } from 'zod'
import { cardPath, headlineOf } from '@/server/core/inbox/headline'
import type { RunEvent } from '@/server/core/run/events'
import type { Attachment } from '@/server/core/run/model-call'
import type { RunSummary } from '@/server/core/run/summary'
import { TreelineError } from '@/server/core/treeline-error'
import type { SavedTree } from '@/server/engine/tree-store'
import { type ApiError, describeError, refusal, withStatus } from '../api-error'
import type { Context } from '../context'
import { currentRun } from '../present-run'
import { startOnce } from '../start-once'
import { startInput, startRun } from '../start-run'
import { treeFacts } from '../tree-facts'

const MAX_ESCALATIONS_NAMED = 20

export interface Order {
  request: string
  attachments?: Attachment[]
  /** The caller's own id for this request, by which a repeat is known. */
  key?: string
  /** The run that it follows up. */
  continues?: string
  /** The conversation that it is part of, whose last finished run it follows up. */
  contextId?: string
}

export interface Standing extends RunSummary {
  output?: string
  /** What only a person can settle, and the page on which they can. */
  waitingFor: { what: string; url: string }[]
}

export interface Serving {
  context: Context
  /** Where the caller has reached Treeline. */
  origin: string
  /** Aborts when the caller hangs up, which ends its wait and never its run. */
  signal: AbortSignal
  onError(error: unknown): void
}

/**
 * All that another agent may do with a saved tree: start its runs, follow them and cancel them. A caller is likely
 * to be a model, so there is no way here to decide an escalation.
 */
export class ServedTree {
  readonly name: string
  readonly description: string

  constructor(
    readonly saved: SavedTree,
    readonly serving: Serving,
  ) {
    const { name, description } = treeFacts(saved.yaml)
    this.name = name
    this.description = description || `Gives a request to the agents of ${name}, and returns their answer.`
  }

  async start({ key, contextId, ...order }: Order): Promise<string> {
    const { context } = this.serving
    const treeId = this.saved.id
    const input = startInput.parse({ ...order, treeId })
    if (order.continues !== undefined) await this.standing(order.continues)
    const idempotencyKey = key && `${treeId} ${key}`
    const { id } = await startOnce(context, { ...input, contextId, idempotencyKey }, async (claim) => {
      const continues = contextId === undefined ? input.continues : await this.lastFinishedIn(contextId)
      return startRun(context, { ...input, continues, contextId }, claim)
    })
    return id
  }

  async standing(runId: string): Promise<Standing> {
    const { context, origin } = this.serving
    const run = await currentRun(context, runId)
    if (run.treeId !== this.saved.id) throw new TreelineError('not-found', `There is no run “${runId}”.`)
    const open =
      run.openEscalations > 0 ? await context.catalog.openEscalations({ runId, limit: MAX_ESCALATIONS_NAMED }) : []
    return { ...run, waitingFor: open.map((each) => ({ what: headlineOf(each), url: origin + cardPath(each.id) })) }
  }

  /** Yields as the run moves, with a line on what has happened if there is one, until it ends or `signal` aborts. */
  async *follow(runId: string, signal = this.serving.signal): AsyncGenerator<{ run: Standing; news?: string }> {
    for await (const update of this.serving.context.engine.watchers.watch(runId, 0, signal)) {
      if (!('events' in update) || update.behind > 0) continue
      const run = await this.standing(runId)
      yield { run, news: update.events.map(newsOf).findLast(Boolean) }
      if (run.endedAt !== undefined) return
    }
  }

  async cancel(runId: string): Promise<Standing> {
    const { engine, caller } = this.serving.context
    await this.standing(runId)
    await engine.cancel(runId, caller)
    return this.standing(runId)
  }

  /** As the rest of the API words it: a fault of Treeline's own goes to the log, and not to the caller. */
  explain(error: unknown): ApiError {
    const cause = error instanceof ZodError ? refusal('bad-input', error.message, error) : error
    const described = describeError(withStatus(getTRPCErrorFromUnknown(cause)))
    if (described.code === 'internal') this.serving.onError(error)
    return described
  }

  /** A conversation that its caller did not name goes by the id of its first run. */
  private async lastFinishedIn(contextId: string): Promise<string | undefined> {
    const { catalog } = this.serving.context
    const treeId = this.saved.id
    const runs = [...(await catalog.runs({ treeId, contextId, limit: 100 })), await catalog.run(contextId)]
    return runs.find((run) => run?.treeId === treeId && run.endedAt !== undefined)?.id
  }
}

/** For the model that called, which must neither take the wait for an answer nor try to talk its way past it. */
export function describeWait({ waitingFor }: Standing): string {
  return [
    'This is waiting for a person, who must decide in Treeline. No reply here can decide for them.',
    ...waitingFor.map(({ what, url }) => `- ${what}: ${url}`),
  ].join('\n')
}

function newsOf(event: RunEvent): string | undefined {
  if (event.type === 'attempt.started' || event.type === 'attempt.resumed') return `${event.node} is at work.`
  if (event.type === 'brief.settled' && event.status === 'accepted') return `${event.node} has finished.`
  return event.type === 'node.crashed' ? `${event.node} has crashed.` : undefined
}
