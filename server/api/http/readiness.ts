import type { IncomingMessage, ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { sendJson } from './replies'

/** Anyone may ask, so however often they do, the database is tried no more than this. */
const FRESH_FOR = 1000
const PATIENCE = 2000

type Status = 'starting' | 'ready' | 'stopping' | 'unavailable'

/** Answers `/healthz` and `/readyz`, for a server or a worker. They need no sign-in, and so give one word. */
export class Readiness {
  private phase: Status = 'starting'
  private trial?: Promise<boolean>

  /** `check` rejects unless the database can be written. */
  constructor(
    private readonly check: () => Promise<unknown>,
    private readonly onError: (error: unknown) => void,
  ) {}

  started(): void {
    if (this.phase === 'starting') this.phase = 'ready'
  }

  stopping(): void {
    this.phase = 'stopping'
  }

  /** Returns whether the request was one of its own. */
  answer({ url = '' }: IncomingMessage, response: ServerResponse): boolean {
    if (/^\/healthz(\?|$)/.test(url)) sendJson(response, { status: 'ok' })
    else if (!/^\/readyz(\?|$)/.test(url)) return false
    else void this.status().then((status) => sendJson(response, { status }, status === 'ready' ? 200 : 503))
    return true
  }

  private async status(): Promise<Status> {
    if (this.phase !== 'ready') return this.phase
    this.trial ??= this.tryDatabase()
    const isWritable = await Promise.race([this.trial, sleep(PATIENCE, false, { ref: false })])
    return isWritable ? this.phase : 'unavailable'
  }

  private async tryDatabase(): Promise<boolean> {
    try {
      await this.check()
      return true
    } catch (error) {
      this.onError(error)
      return false
    } finally {
      setTimeout(() => (this.trial = undefined), FRESH_FOR).unref()
    }
  }
}
