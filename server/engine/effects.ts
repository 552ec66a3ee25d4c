import type { Input } from '@/server/core/run/decide/decide'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import type { RunEvent, ToolPolicy } from '@/server/core/run/events'
import type { ModelOutcome } from '@/server/core/run/model-call'
import type { Call, RunState, ToolUse } from '@/server/core/run/state'
import { formatDuration } from '@/server/core/tree/duration'
import type { Clock } from './clock'
import type { CallOptions } from './models'
import { INTERRUPTED } from './tools'

/** What answers a run's calls: the operator's connections, or a rehearsal's stand-ins. */
export interface World {
  callModel(call: Call, options: CallOptions): Promise<ModelOutcome>
  callTool(use: ToolUse, signal: AbortSignal): Promise<ToolOutcome>
  changedPolicies(): Record<string, ToolPolicy> | undefined
  /** For a run that shares a limit with others: the most dollars that it may have spent and reserved, as of now. */
  ceiling?(): number
  /** Told of each of the run's commits. */
  committed?(): void
}

export interface EffectsOwner {
  readonly state: RunState
  report(outcome: Input): void
  streamed(): void
}

/** Keeps what is really under way in step with what a run's state has in flight. */
export class Effects {
  /** By the `seq` of its `call.started`, with the text that it has streamed so far. */
  readonly calls = new Map<number, { controller: AbortController; text: string }>()
  /** By the `seq` of its `tool.sent`. */
  private readonly tools = new Map<number, { controller: AbortController; use: ToolUse }>()
  private takesCalls = true
  private takesTools = true

  constructor(
    private readonly owner: EffectsOwner,
    private readonly world: World,
    private readonly clock: Clock,
  ) {}

  get isIdle(): boolean {
    return this.calls.size + this.tools.size === 0
  }

  /** Only for events that are committed. What has been withdrawn since is not started. */
  start(events: readonly RunEvent[]): void {
    const { callsInFlight, toolUses } = this.owner.state
    for (const event of events) {
      const call = event.type === 'call.started' && callsInFlight.get(event.seq)
      if (call && this.takesCalls) this.startCall(call)
      const use = event.type === 'tool.sent' && toolUses.get(event.toolUse)
      if (use && this.takesTools && this.isInFlight(use, event.seq)) this.startTool(use, event.seq)
    }
  }

  /** Stopping needs no commit, and the sooner it is done the less is paid. */
  stopWithdrawn(events: readonly RunEvent[]): void {
    if (!events.some(({ type }) => type === 'call.aborted' || type === 'tool.closed')) return
    for (const id of this.calls.keys()) if (!this.owner.state.callsInFlight.has(id)) abort(this.calls, id)
    for (const [sent, { use }] of this.tools) if (!this.isInFlight(use, sent)) abort(this.tools, sent)
  }

  /** The journal still has them in flight, so the next start sends them again. */
  stopCalls(): void {
    this.takesCalls = false
    for (const id of this.calls.keys()) abort(this.calls, id)
  }

  stopAll(): void {
    this.stopCalls()
    this.takesTools = false
    for (const sent of this.tools.keys()) abort(this.tools, sent, INTERRUPTED)
  }

  private isInFlight(use: ToolUse, sent: number): boolean {
    return use.status === 'sent' && use.sent?.seq === sent
  }

  private startCall(call: Call): void {
    const running = { controller: new AbortController(), text: '' }
    this.calls.set(call.id, running)
    const onText = (delta: string) => {
      running.text += delta
      this.owner.streamed()
    }
    void this.world
      .callModel(call, { signal: running.controller.signal, onText })
      .catch((error): ModelOutcome => ({ type: 'fault', fault: { kind: 'broken', message: String(error) } }))
      .then((outcome) => {
        if (this.calls.has(call.id)) this.reportPolicies()
        if (this.calls.delete(call.id)) this.owner.report({ type: 'model-outcome', call: call.id, outcome })
      })
  }

  /** A reply is what leads to a tool, so an approval that has been added since must be known first. */
  private reportPolicies(): void {
    const policies = this.world.changedPolicies()
    if (policies) this.owner.report({ type: 'policies', policies })
  }

  private startTool(use: ToolUse, sent: number): void {
    const controller = new AbortController()
    this.tools.set(sent, { controller, use })
    const finish = (outcome: ToolOutcome) => {
      if (use.request.remote && this.tools.has(sent)) this.reportPolicies()
      if (abort(this.tools, sent)) this.owner.report({ type: 'tool-outcome', sent, outcome })
    }
    const { timeout } = use.brief.node
    const silent = `${use.tool.ref} gave no answer in ${formatDuration(timeout)} (timeout).`
    const cancelTimeout = this.clock.at(this.clock.now() + timeout, () => finish({ type: 'lost', reason: silent }))
    controller.signal.addEventListener('abort', cancelTimeout)
    this.world.callTool(use, controller.signal).then(finish, (error) => finish({ type: 'lost', reason: String(error) }))
  }
}

/** Returns whether it was still running. */
function abort(running: Map<number, { controller: AbortController }>, id: number, reason?: Error): boolean {
  const effect = running.get(id)
  running.delete(id)
  effect?.controller.abort(reason)
  return effect !== undefined
}
