import type { JsonObject } from '@/server/core/json'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { excerpt, safeCut } from '@/server/core/run/text'
import { messageOf, TreelineError } from '@/server/core/treeline-error'
import type { Health } from '@/server/engine/tool-connections'
import { MAX_OUTPUT_LENGTH, type OfferedTool, type ToolCallOptions, type ToolSource } from './tool-source'

const MAX_REASON_LENGTH = 2000

/** What every type of connection has in common. All that its source says passes through here, and loses its secrets. */
export class LiveConnection {
  health: Health = { status: 'unchecked' }
  /** As they were last listed. */
  tools?: OfferedTool[]
  private source: ToolSource
  private listing?: Promise<OfferedTool[]>
  private reopening: Promise<unknown> = Promise.resolve()
  private readonly calls = new Set<Promise<unknown>>()

  constructor(
    private readonly open: () => ToolSource,
    private readonly scrub: (text: string) => string,
    readonly needsTrial = false,
  ) {
    this.source = open()
    this.tools = this.source.tools && this.scrubAll(this.source.tools)
  }

  get isReadOnly(): boolean {
    return this.source.readOnly === true
  }

  /** Always asks, so that a run starts with the tools that there are now. Runs that start together share the answer. */
  list(): Promise<OfferedTool[]> {
    this.listing ??= this.askForTools().finally(() => {
      this.listing = undefined
    })
    return this.listing
  }

  async call(tool: string, args: JsonObject, options: ToolCallOptions): Promise<ToolOutcome> {
    const call = this.reopening
      .then(() => this.source.call(tool, args, options))
      .catch((error): ToolOutcome => ({ type: 'lost', reason: messageOf(error) }))
    this.calls.add(call)
    const outcome = await call
    this.calls.delete(call)

    if (outcome.type === 'returned') {
      this.health = { status: 'ok' }
      const output = this.scrub(outcome.output)
      const { maxOutputLength = MAX_OUTPUT_LENGTH } = this.source
      const kept = safeCut(output, maxOutputLength)
      const cut = `\n[Cut: only the first ${maxOutputLength} characters of this result were kept.]`
      return { ...outcome, output: kept < output.length ? output.slice(0, kept) + cut : output }
    }
    const reason = this.explain(outcome.reason)
    if (!options.signal.aborted) this.health = { status: 'failing', problem: reason }
    return { ...outcome, reason }
  }

  /** Closes its source once the calls under way have ended, and opens a new one. Calls that come meanwhile wait. */
  reopen(whileClosed: () => Promise<void>): Promise<void> {
    const reopened = Promise.all([this.reopening, ...this.calls]).then(async () => {
      await this.source.close()
      await whileClosed().finally(() => {
        this.source = this.open()
      })
    })
    this.reopening = reopened.catch(() => {})
    return reopened
  }

  /** To cut a write short would leave its outcome unknown. */
  async closeWhenIdle(): Promise<void> {
    await Promise.allSettled([this.listing, ...this.calls])
    await this.close()
  }

  close(): Promise<void> {
    return this.source.close()
  }

  private async askForTools(): Promise<OfferedTool[]> {
    try {
      await this.reopening
      this.tools = this.scrubAll(await this.source.list())
      if (!this.needsTrial) this.health = { status: 'ok' }
      return this.tools
    } catch (error) {
      this.health = { status: 'failing', problem: this.explain(messageOf(error)) }
      // It has no `cause`, which could carry a secret into a log.
      throw new TreelineError('unavailable', this.health.problem)
    }
  }

  private explain(reason: string): string {
    return excerpt(this.scrub(reason), MAX_REASON_LENGTH)
  }

  private scrubAll(tools: OfferedTool[]): OfferedTool[] {
    const json = JSON.stringify(tools)
    if (this.scrub(json) === json) return tools
    return JSON.parse(json, (_key, value) => (typeof value === 'string' ? this.scrub(value) : value))
  }
}
