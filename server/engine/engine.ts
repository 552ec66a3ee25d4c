/**
 * Runs trees. `decide`, in the core, says what happens; this commits it, carries it out, and takes it up again
 * after a restart. A command resolves only once its outcome is on disk.
 */

import { randomBytes } from 'node:crypto'
import { beginRun } from '@/server/core/run/decide/decide'
import type { Decision } from '@/server/core/run/escalation'
import type { RunStart } from '@/server/core/run/events'
import { fold } from '@/server/core/run/fold/apply'
import { beginFork, type ForkOrder } from '@/server/core/run/fork/begin-fork'
import { required } from '@/server/core/run/lookup'
import type { Attachment } from '@/server/core/run/model-call'
import { runIdOf } from '@/server/core/run/public-id'
import { requestOf } from '@/server/core/run/request-of'
import type { RunSummary } from '@/server/core/run/summary'
import type { Tree } from '@/server/core/tree/tree'
import { TreelineError } from '@/server/core/treeline-error'
import type { Catalog } from './catalog'
import { type Clock, systemClock } from './clock'
import type { CrashReport } from './command'
import type { World } from './effects'
import { evalWorld, refuseEvalCase, type Sponsor } from './evals/eval-world'
import { changedPolicies } from './find-tools'
import { followUp } from './follow-up'
import { type Append, type Claim, type Journal, readRun } from './journal'
import { LocalPlacement } from './local-placement'
import type { Models } from './models'
import type { Placement } from './placement'
import { rehearsalWorld } from './rehearsal/rehearsal-world'
import { remoteExtras } from './remote-request'
import { Residence } from './residence'
import type { ResidentRun } from './resident-run'
import type { Room } from './room'
import { type Equipment, setUpRun } from './run-setup'
import { NO_TOOLS, type Tools } from './tools'
import { type Change, isFinished, Watchers } from './watchers'

export interface EngineOptions {
  journal: Journal
  catalog: Pick<Catalog, 'run'>
  models: Models
  tools?: Tools
  clock?: Clock
  room?: Room
  /** How many runs may work at once on one machine. */
  maxRuns?: number
  /** On a cluster, this process's part in it. */
  join?(parts: { residence: Residence; watchers: Watchers }): Placement
  /** For faults that no caller is waiting to hear of. */
  onError(error: unknown, runId?: string): void
  onCommit?(append: Append): void
  /** A run's journal is whole: nothing more will be added to it. */
  onFinished?(run: RunSummary): void
}

export interface RunOrder
  extends Pick<RunStart, 'request' | 'by' | 'source' | 'attachments' | 'continues' | 'contextId'> {
  yaml: string
  tree: Tree
  rehearse?: boolean
  /** Slows a rehearsal to a pace that a person can follow. */
  paced?: boolean
  claim?: Claim
}

export interface ForkRequest extends Pick<ForkOrder, 'seq' | 'task' | 'inputs' | 'by'> {
  /** The tree to go on with, if not the original's. */
  revision?: Pick<RunOrder, 'yaml' | 'tree' | 'source'>
  claim?: Claim
}

export class Engine {
  readonly watchers: Watchers
  readonly placement: Placement
  readonly equipment: Equipment
  /** By eval, those that are under way. */
  readonly sponsors = new Map<string, Sponsor>()
  private readonly journal: Journal
  private readonly clock: Clock
  private readonly residence: Residence

  constructor(options: EngineOptions) {
    const { journal, catalog, models, tools = NO_TOOLS, clock = systemClock, room, onError } = options
    this.journal = journal
    this.clock = clock
    this.equipment = { models, tools }
    this.watchers = new Watchers(
      { resident: (runId) => this.residence.get(runId), stored: (runId) => catalog.run(runId) },
      journal,
      clock,
    )
    this.residence = new Residence({
      ...{ journal, clock, room, onError },
      place: (residence) =>
        options.join?.({ residence, watchers: this.watchers }) ?? new LocalPlacement(residence, options.maxRuns),
      worldOf: (run) => this.worldOf(run),
      onCommit: (append) => {
        const { runId, summary } = append
        const change: Change = { runId, row: summary && (summary.evalId ? 'unlisted' : 'listed') }
        this.watchers.changed(change)
        this.placement.changed?.(change, append)
        options.onCommit?.(append)
        if (summary && isFinished(summary)) options.onFinished?.(summary)
      },
      onText: (runId) => {
        this.watchers.streamed(runId)
        this.placement.streamed?.(runId)
      },
    })
    this.placement = this.residence.placement
  }

  /** Takes up every run that was under way when Treeline last stopped, and keeps the deadlines of those that wait. */
  recover(): Promise<void> {
    return this.placement.recover()
  }

  async start(order: RunOrder): Promise<{ id: string }> {
    const {
      yaml,
      tree,
      request,
      by,
      source,
      attachments = [],
      continues,
      contextId,
      rehearse: rehearsal = false,
    } = order
    refuseTwins(attachments)
    const setup = await setUpRun(yaml, tree, rehearsal, this.equipment)
    const given =
      continues === undefined
        ? { attachments: attachments.length > 0 ? attachments : undefined }
        : await followUp(this.journal, continues, { rehearsal, attachments })
    const now = this.clock.now()
    const runId = newRunId(now)
    const paced = (rehearsal && order.paced) || undefined
    const start = { runId, request, by, rehearsal, paced, source, setup, contextId, ...given }
    await this.residence.admit({ id: runId }, (isHeld) => beginRun(start, now, { isHeld }), order.claim)
    return { id: runId }
  }

  /** Starts a case of an eval, which has set it up and pays for it. */
  startCase(start: RunStart, ceiling: number): Promise<void> {
    const run = { id: start.runId, evalId: start.evalCase?.evalId }
    return this.residence.admit(run, (isHeld) => beginRun(start, this.clock.now(), { ceiling, isHeld }))
  }

  /** Has a run look again at what it can do. */
  wake(runId: string): Promise<void> {
    return this.residence.wake(runId)
  }

  /** The original is left as it is, even if it is still going. */
  async fork(originalId: string, { revision, claim, ...where }: ForkRequest): Promise<{ id: string }> {
    const original = fold(await readRun(this.journal, originalId))
    const { start } = original
    refuseEvalCase(start, 'forked')
    const { yaml, tree, source } = revision ?? { ...start.setup, source: start.source }
    const fresh = await setUpRun(yaml, tree, start.rehearsal, this.equipment)
    // A conversation that is kept may be with a model that this revision no longer names.
    const setup = { ...fresh, models: { ...start.setup.models, ...fresh.models } }
    const now = this.clock.now()
    const runId = newRunId(now)
    const order = { runId, setup, source, ...where }
    await this.residence.admit({ id: runId }, (isHeld) => beginFork(original, order, now, { isHeld }), claim)
    return { id: runId }
  }

  async cancel(runId: string, by: string): Promise<void> {
    await this.placement.command(runId, { type: 'cancel', by })
  }

  async crash(runId: string, node: string, by: string): Promise<CrashReport> {
    return required(await this.placement.command(runId, { type: 'crash', node, by }), 'such crash')
  }

  async decide(escalation: string, decision: Decision, by: string): Promise<void> {
    await this.placement.command(runIdOf(escalation), { type: 'decision', escalation, decision, by }).catch((error) => {
      const isMissing = error instanceof TreelineError && error.code === 'not-found'
      throw isMissing ? new TreelineError('not-found', `There is no escalation “${escalation}”.`) : error
    })
  }

  /** Fresher than the catalog's, for a run that is in memory. */
  summary(runId: string): RunSummary | undefined {
    return this.residence.get(runId)?.summary
  }

  /** Starts nothing more, and gives the model calls under way so many milliseconds to finish. Commands are still taken. */
  drain(grace: number): Promise<void> {
    return this.residence.drain(grace)
  }

  /** Leaves every run so that the next start takes it up. */
  async close(): Promise<void> {
    await this.residence.close()
    await this.placement.close?.()
  }

  private worldOf(run: ResidentRun): World {
    const { models, tools } = this.equipment
    const rehearsal = run.state.start.rehearsal ? run.id : undefined
    const withFreshPolicies = <Outcome>(outcome: Promise<Outcome>) =>
      tools.refresh && run.state.tools.size > 0 ? outcome.finally(() => tools.refresh?.()) : outcome
    const live: World = {
      callModel: (call, options) => withFreshPolicies(models.call(requestOf(call), options)),
      callTool: async (use, signal) => {
        if (use.tool.effect === 'write') await this.placement.fence?.(run, use, signal)
        const request = { tool: use.tool.ref, args: use.args, key: use.key, rehearsal }
        const outcome = tools.call({ ...request, ...remoteExtras(run.state, use) }, signal)
        return use.request.remote ? withFreshPolicies(outcome) : outcome
      },
      changedPolicies: () => changedPolicies(run.state, tools),
    }
    const { evalCase } = run.state.start
    if (evalCase) return evalWorld(run, live, () => this.sponsors.get(evalCase.evalId))
    return rehearsal ? rehearsalWorld(run, live, tools, this.clock) : live
  }
}

/** The time comes first, so that a new run's rows go to the end of the journal's index. */
export function newRunId(now: number): string {
  return now.toString(36) + randomBytes(4).toString('hex')
}

/** A supervisor hands an attachment on by its name. */
function refuseTwins(attachments: readonly Attachment[]): void {
  const twin = attachments.find(({ name }, index) => attachments.findIndex((other) => other.name === name) < index)
  if (twin) throw new TreelineError('bad-input', `Two attachments are named "${twin.name}". Rename one of them.`)
}
