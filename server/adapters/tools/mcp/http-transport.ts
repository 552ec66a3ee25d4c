import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import type { Dispatcher } from 'undici'
import { isBusyStatus } from '../../busy-server'
import { openDispatcher } from '../../models/dispatcher'
import { fetchThrough, MAX_MESSAGE_MB } from '../fetch-through'
import { UNANSWERED } from './failures'

const GOODBYE_TIMEOUT = 1000
const reconnectionOptions = {
  initialReconnectionDelay: 200,
  reconnectionDelayGrowFactor: 3,
  maxReconnectionDelay: 5000,
  maxRetries: 2,
}

/** Streamable HTTP. A redirect is followed only within the origin, so that the headers reach no other host. */
export class HttpTransport extends StreamableHTTPClientTransport {
  /** From the last reply that said the server is busy. The SDK's errors have no headers. */
  retryAfter?: string | null
  private readonly unanswered = new Map<unknown, AbortController>()
  private readonly dispatcher: Dispatcher
  private closed?: Promise<void>

  constructor(url: string, headers: Record<string, string> | undefined, env: NodeJS.Dict<string>) {
    const dispatcher = openDispatcher(env)
    super(new URL(url), {
      requestInit: { headers },
      redirectPolicy: 'same-origin',
      reconnectionOptions,
      fetch: async (address, init) => {
        const response = await fetchThrough(dispatcher, new URL(address), init)
        if (isBusyStatus(response.status)) this.retryAfter = response.headers.get('retry-after')
        return response
      },
    })
    this.dispatcher = dispatcher
    // The client calls this before its own handler.
    this.onmessage = (message) => 'method' in message || this.unanswered.delete(message.id)
  }

  /** If a reply ends with no answer in it, the SDK would wait for one until the time is up. */
  override async send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if ('method' in message && message.method === 'notifications/cancelled') this.abandon(message.params?.requestId)
    if (!('method' in message && 'id' in message)) return super.send(message, options)
    const { id } = message
    const onRequestStreamEnd = () => {
      const error = { code: UNANSWERED, message: `its reply broke off, or had over ${MAX_MESSAGE_MB} MB.` }
      if (this.unanswered.has(id)) this.onmessage?.({ jsonrpc: '2.0', id, error })
    }
    const request = new AbortController()
    this.unanswered.set(id, request)
    options?.requestSignal?.addEventListener('abort', () => this.abandon(id))
    return super.send(message, { ...options, requestSignal: request.signal, onRequestStreamEnd })
  }

  override close(): Promise<void> {
    this.closed ??= this.end()
    return this.closed
  }

  /** A server need not end the reply to a request that was cancelled, which would then hold a socket for ever. */
  private abandon(id: unknown): void {
    this.unanswered.get(id)?.abort()
    this.unanswered.delete(id)
  }

  private async end(): Promise<void> {
    const impatience = setTimeout(() => this.dispatcher.destroy(), GOODBYE_TIMEOUT)
    await Promise.allSettled([this.terminateSession()])
    clearTimeout(impatience)
    await super.close()
    await this.dispatcher.destroy()
  }
}
