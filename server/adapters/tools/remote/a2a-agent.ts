import { setTimeout as sleep } from 'node:timers/promises'
import { AGENT_CARD_PATH, SendMessageRequest, type SendMessageResult, type Task } from '@a2a-js/sdk'
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client'
import { A2AError, TaskNotFoundError } from '@a2a-js/sdk/errors'
import type { Dispatcher } from 'undici'
import type { RemoteSettings } from '@/server/core/connections/remote'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { TreelineError } from '@/server/core/treeline-error'
import { INTERRUPTED } from '@/server/engine/tools'
import { fetchThrough, NotSent } from '../fetch-through'
import { failed, isRefusal, ServerBusy, waitAskedBy } from '../outcomes'
import { withTimeLimit } from '../time-limit'
import type { ToolCallOptions } from '../tool-source'
import { isAsking, outcomeOf } from './a2a-outcome'

/** Milliseconds. */
const SHORT_REQUEST = 30_000
const FIRST_PAUSE = 25
const LONGEST_PAUSE = 2000
/** Questions after a task that may fail in a row before its agent is taken for dead. */
const PATIENCE = 5
/** Errors by which an agent says that it has not taken the message on. */
const REFUSALS = /^(CONTENT_TYPE_NOT_SUPPORTED|EXTENSION_SUPPORT_REQUIRED|VERSION_NOT_SUPPORTED)$/

/** Many agents still speak 0.3. */
const legacyCompat = { enabled: true }

/** One exchange with an A2A agent. Its task is polled, so that a broken connection loses nothing. */
export class A2aAgent {
  private constructor(
    private readonly name: string,
    private readonly client: Client,
  ) {}

  static async connect(name: string, { url, headers }: RemoteSettings, dispatcher: Dispatcher, caller?: AbortSignal) {
    const card = new URL(url)
    if (!card.pathname.endsWith('.json')) card.pathname = `${card.pathname.replace(/\/+$/, '')}/${AGENT_CARD_PATH}`

    const fetchImpl: typeof fetch = async (address, init) => {
      // The card gives the path, but only the operator says which host gets the brief and the headers.
      const { pathname, search } = new URL(String(address), card)
      const target = Object.assign(new URL(card.origin), { pathname, search })
      const all = new Headers(init?.headers)
      for (const [header, value] of Object.entries(headers ?? {})) all.set(header, value)
      const response = await fetchThrough(dispatcher, target, { ...init, headers: all })
      const wait = waitAskedBy(response.status, response.headers.get('retry-after'))
      if (wait !== undefined) throw new ServerBusy(`The agent ${name}`, response.status, wait)
      if (!isRefusal(response.status)) return response
      const fix = [401, 403].includes(response.status) ? 'Check the key in its headers.' : await response.text()
      throw new NotSent(`refused ${pathname} with HTTP ${response.status}. ${fix}`.trim())
    }
    const transports = [JsonRpcTransportFactory, RestTransportFactory].map(
      (Kind) => new Kind({ fetchImpl, legacyCompat }),
    )
    try {
      return await withTimeLimit(SHORT_REQUEST, caller ? [caller] : [], async (signal) => {
        const cardResolver = new DefaultAgentCardResolver({
          fetchImpl: (address, init) => fetchImpl(address, { ...init, signal }),
          legacyCompat,
        })
        return new A2aAgent(name, await new ClientFactory({ transports, cardResolver }).createFromUrl(card.href, ''))
      })
    } catch (error) {
      if (error instanceof ServerBusy) throw error
      const why = error instanceof NotSent ? error.message : `gave no usable agent card: ${explain(error)}`
      throw new TreelineError('unavailable', `The agent ${name} ${why}`)
    }
  }

  async brief(text: string, options: ToolCallOptions): Promise<ToolOutcome> {
    const { signal, thread } = options
    let reply: SendMessageResult | undefined
    try {
      // What a task was waiting for may have been settled at the agent's own end.
      if (thread?.waitingTask) reply = await this.getTask(thread.waitingTask, signal)
    } catch (error) {
      if (error instanceof TaskNotFoundError) return failed('It has forgotten the task that it asked about.')
      return this.unanswered('unsent', error)
    }
    try {
      if (!reply || isAsking(reply)) reply = await this.client.sendMessage(requestFor(text, options), { signal })
    } catch (error) {
      if (error instanceof A2AError && REFUSALS.test(error.reason)) return failed(error.message)
      const didNothing = error instanceof NotSent || (error instanceof ServerBusy && isRefusal(error.status))
      return this.unanswered(didNothing ? 'unsent' : 'lost', error)
    }
    return this.follow(reply, signal)
  }

  private async follow(first: SendMessageResult, signal: AbortSignal): Promise<ToolOutcome> {
    let reply = first
    for (let pause = FIRST_PAUSE, askedWait = 0, misses = 0; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      const outcome = outcomeOf(reply)
      if (outcome) return outcome
      const { id } = reply as Task
      try {
        await sleep(Math.max(pause, askedWait), undefined, { signal })
        askedWait = 0
        reply = await this.getTask(id, signal)
        misses = 0
      } catch (error) {
        if (signal.aborted && signal.reason !== INTERRUPTED) await this.cancel(id)
        // An agent that is only busy is asked for as long as the node's timeout allows.
        if (error instanceof ServerBusy && !signal.aborted) askedWait = Math.min(error.retryAfter, SHORT_REQUEST)
        else if (signal.aborted || error instanceof TaskNotFoundError || ++misses === PATIENCE) {
          return { type: 'lost', reason: `${this.describe(error)} It had taken the brief on as its task ${id}.` }
        }
      }
    }
  }

  private getTask(id: string, caller: AbortSignal): Promise<Task> {
    return withTimeLimit(SHORT_REQUEST, [caller], (signal) => this.client.getTask({ id, tenant: '' }, { signal }))
  }

  /** A courtesy: nobody is waiting for the task any more, whatever the agent says. */
  private async cancel(id: string): Promise<void> {
    const signal = AbortSignal.timeout(SHORT_REQUEST)
    await this.client.cancelTask({ id, tenant: '', metadata: undefined }, { signal }).catch(() => {})
  }

  private unanswered(type: 'unsent' | 'lost', error: unknown): ToolOutcome {
    return {
      type,
      reason: this.describe(error),
      retryAfter: error instanceof ServerBusy ? error.retryAfter : undefined,
    }
  }

  private describe(error: unknown): string {
    if (error instanceof ServerBusy) return error.message
    return `The agent ${this.name} ${error instanceof NotSent ? error.message : `failed: ${explain(error)}`}`
  }
}

/** The message's id is the same if it is sent again, so that the agent can tell. */
function requestFor(text: string, { key, files = [], thread }: ToolCallOptions): SendMessageRequest {
  const parts = [{ text }, ...files.map(({ name, mediaType, data }) => ({ raw: data, filename: name, mediaType }))]
  return SendMessageRequest.fromJSON({
    message: { messageId: key, role: 'ROLE_USER', parts, contextId: thread?.context, taskId: thread?.waitingTask },
    configuration: { returnImmediately: true },
  })
}

/** The message of a `SyntaxError` quotes a few characters of the reply, which could be a part of a secret. */
function explain(error: unknown): string {
  return error instanceof SyntaxError ? 'its reply is not JSON.' : (error as Error).message.replace(/\.?$/, '.')
}
