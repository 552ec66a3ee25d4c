import { resolve } from 'node:path'
import { Client, type Tool, type VersionNegotiationMode } from '@modelcontextprotocol/client'
import { version } from '@/package.json'
import type { McpSettings } from '@/server/core/connections/mcp'
import type { JsonObject } from '@/server/core/json'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { TreelineError } from '@/server/core/treeline-error'
import { waitAskedBy } from '../outcomes'
import type { OfferedTool, SourceContext, ToolCallOptions } from '../tool-source'
import { explain, INTERNAL_ERROR, isHandshakeRefused, isToolError, statusOf, wasNotActedOn } from './failures'
import { HttpTransport } from './http-transport'
import { listTools } from './list-tools'
import { resultText } from './result-text'
import { StdioTransport } from './stdio-transport'

/** Long enough for npx to fetch a package. */
const START_TIMEOUT = 60_000
const LIST_TIMEOUT = 20_000
/** The engine keeps a call's time limit. The SDK must have one too, so it gets the longest that a timer can be. */
const NO_TIMEOUT = 2 ** 31 - 1

/** One life of a server's process, or one session at its address. */
export class Session {
  isOpen = false
  /** It takes no new work, and closes when what it has is done. */
  isRetired = false
  isForgotten = false
  isClosed = false
  private transport?: StdioTransport | HttpTransport
  private readonly ready: Promise<Client>
  private tools?: OfferedTool[]
  private busy = 0

  constructor(
    private readonly settings: McpSettings,
    private readonly context: SourceContext,
  ) {
    // Most servers begin with `initialize`, and some exit on anything else. Revision 2026-07-28 did away with it.
    this.ready = this.connect('legacy').catch((error) => {
      if (this.isClosed || !isHandshakeRefused(error)) throw error
      return this.connect('auto')
    })
  }

  list(): Promise<OfferedTool[]> {
    return this.working(async () => {
      try {
        this.tools = await listTools(await this.ready, LIST_TIMEOUT)
        return this.tools
      } catch (error) {
        this.isRetired = true
        throw new TreelineError('unavailable', this.explain(error))
      }
    })
  }

  call(name: string, args: JsonObject, { signal, isWrite }: ToolCallOptions): Promise<ToolOutcome> {
    return this.working(async () => {
      let sent = false
      try {
        const client = await this.ready
        // The newer revision copies some arguments into headers, as the tool's schema says.
        if (client.getProtocolEra() === 'modern') this.tools ??= await listTools(client, LIST_TIMEOUT)
        const inputSchema = this.tools?.find((tool) => tool.name === name)?.inputSchema ?? { type: 'object' }
        // Given a definition, the SDK never sends a call again, nor turns a write that worked into an error.
        const options = { signal, timeout: NO_TIMEOUT, toolDefinition: { name, inputSchema } as Tool }
        sent = client.transport !== undefined
        const result = await client.callTool({ name, arguments: args }, options)
        return { type: 'returned', output: resultText(result), ...(result.isError && { isError: true }) }
      } catch (error) {
        if (sent && isToolError(error)) {
          // Like a 500: the server broke somewhere in the call, perhaps after it had acted.
          if (isWrite && error.code === INTERNAL_ERROR) return { type: 'lost', reason: this.explain(error) }
          return { type: 'returned', output: error.message, isError: true }
        }
        if (sent && this.transport?.sessionId && [400, 404].includes(statusOf(error))) this.isForgotten = true
        // A server that has hung would fail every later call too. If it cannot even list its tools, it is replaced.
        if (signal.aborted) this.list().catch(() => {})
        else this.isRetired = true
        const header = this.transport instanceof HttpTransport ? this.transport.retryAfter : undefined
        const retryAfter = waitAskedBy(statusOf(error), header)
        return { type: sent && !wasNotActedOn(error) ? 'lost' : 'unsent', reason: this.explain(error), retryAfter }
      }
    })
  }

  async close(): Promise<void> {
    this.isRetired = true
    await this.transport?.close()
    this.isClosed = true
  }

  private async connect(mode: VersionNegotiationMode): Promise<Client> {
    const { url, headers, command = '', args, cwd = '.', env } = this.settings
    await this.transport?.close()
    if (this.isRetired) throw new Error('It has been closed.')
    this.transport = url
      ? new HttpTransport(url, headers, this.context.env)
      : new StdioTransport({ command, args, env, cwd: resolve(this.context.configDir, cwd) })
    const client = new Client({ name: 'treeline', version }, { versionNegotiation: { mode }, logger: {} })
    await client.connect(this.transport, { timeout: START_TIMEOUT })
    this.isOpen = true
    client.onclose = () => void this.close()
    return client
  }

  private async working<Result>(work: () => Promise<Result>): Promise<Result> {
    this.busy++
    try {
      return await work()
    } finally {
      if (--this.busy === 0 && this.isRetired) void this.close()
    }
  }

  private explain(error: unknown): string {
    const death = this.transport instanceof StdioTransport ? this.transport.death : undefined
    return `The MCP server "${this.context.name}" ${death ?? explain(error)}`
  }
}
