import type { JsonObject } from '@/server/core/json'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import type { ToolPolicy } from '@/server/core/run/events'
import type { Attachment, ToolSchema } from '@/server/core/run/model-call'
import type { Thread } from '@/server/core/run/remote-agent'

/** The tools that the operator has connected. A tool is known by its ref, `connection/tool`. */
export interface Tools {
  /**
   * A connection's tools, under the names that it gives them, or undefined if there is no such connection.
   * Throws a `TreelineError` that names the cause if it cannot be asked.
   */
  describe(connection: string): Promise<ToolSchema[] | undefined>
  /**
   * What the operator says of a tool now. It is asked at every reply, so a change holds for runs under way too.
   * `inputSchema` is the run's record of it, for a process that has not listed the connection's tools itself.
   */
  policyOf(tool: string, inputSchema?: JsonObject): ToolPolicy
  /** On a cluster: whether that policy is from this process's config file, which the others may not have. */
  isOwnPolicy?(tool: string): boolean
  /** On a cluster: resolves once `policyOf` knows of every change that was saved before now. It never rejects. */
  refresh?(): Promise<void>
  /** Whether a connection is one of the bundled samples, which alone a rehearsal may call. */
  isSample(connection: string): boolean
  /** Makes exactly one call, with no retry, and never rejects. The engine keeps the time-out, and aborts `signal`. */
  call(request: ToolRequest, signal: AbortSignal): Promise<ToolOutcome>
}

export interface ToolRequest {
  tool: string
  args: JsonObject
  /** Unique to this use of the tool, and the same if it is sent again. */
  key: string
  /** In a rehearsal, its run's id. A sample then works on a copy of its data, which is not kept. */
  rehearsal?: string
  /** For a remote agent. */
  files?: Attachment[]
  thread?: Thread
}

/** Why a call's signal aborts when it is Treeline that stops, and not the work: the run will be taken up again. */
export const INTERRUPTED = new Error('Treeline is stopping')

export const NO_TOOLS: Tools = {
  describe: async () => undefined,
  policyOf: () => ({ effect: 'write', autoApprove: false }),
  isSample: () => false,
  call: async ({ tool }) => ({ type: 'unsent', reason: `${tool} is not connected.` }),
}
