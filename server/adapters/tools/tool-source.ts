import type { ToolRules } from '@/server/core/connections/tool-rules'
import type { JsonObject } from '@/server/core/json'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import type { SettingsStore } from '@/server/engine/connections'
import type { OfferedTool } from '@/server/engine/tool-connections'
import type { ToolRequest } from '@/server/engine/tools'

export type { OfferedTool }

/**
 * One connection, of any type. Making one starts no process and sends no request.
 * Whatever it says goes through the registry, which hides secrets and cuts what is too long.
 */
export interface ToolSource {
  /** Its tools, if they are known without asking anyone. */
  readonly tools?: OfferedTool[]
  /** Set if it is unable to write, so that its tools are read-only with no word from the operator. */
  readonly readOnly?: true
  /** In place of `MAX_OUTPUT_LENGTH`, for a remote agent: its output is a node's result. */
  readonly maxOutputLength?: number
  /** Asked as a run starts, and by Check in Settings. Throws a `TreelineError` that names the cause and the fix. */
  list(): Promise<OfferedTool[]>
  /** `args` fit the tool's schema. Once `signal` aborts, the work is stopped and the outcome is not looked at. */
  call(tool: string, args: JsonObject, options: ToolCallOptions): Promise<ToolOutcome>
  close(): Promise<void>
}

export interface ToolCallOptions extends Pick<ToolRequest, 'files' | 'thread'> {
  signal: AbortSignal
  /** Unique to this use of the tool, and the same if it is sent again. */
  key: string
  /** False if the operator says that the tool is read-only or safe to repeat. */
  isWrite?: boolean
  /** In a rehearsal, its run's id. Only a sample is called then. */
  rehearsal?: string
}

export interface SourceContext {
  /** The connection's name. */
  name: string
  dataDir: string
  /** What relative paths start from: the config file's folder, or else the working folder. */
  configDir: string
  /** Treeline's own environment, for proxy settings. A child process is never given it. */
  env: NodeJS.Dict<string>
}

/** A bundled connection, on made-up data. */
export interface Sample {
  name: `sample-${string}`
  summary: string
  rules: ToolRules
  /**
   * `folder` is its own, and need not exist yet. A reset closes the source, deletes the folder and opens it again.
   * On a cluster, what runs change is kept in `shared`.
   */
  open(folder: string, shared?: SettingsStore): ToolSource
}

/** The most that a source need read of a tool's output. The registry cuts a longer one, and says so. */
export const MAX_OUTPUT_LENGTH = 500_000
