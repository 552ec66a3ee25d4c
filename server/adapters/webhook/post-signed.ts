import { createHmac, randomBytes } from 'node:crypto'
import { type Dispatcher, request } from 'undici'
import { readRetryAfter } from '../busy-server'

const SECRET_PREFIX = 'whsec_'
export const TIMEOUT = 10_000

export const SECRET_FORMAT = /^whsec_[A-Za-z0-9+/]{32,}={0,2}$/

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64')
}

export interface Posted {
  /** Absent if it was accepted. It never quotes the address or the reply, either of which may hold a secret. */
  problem?: string
  /** Milliseconds for which the receiver asks to be left alone. */
  retryAfter?: number
}

/** Signed as the Standard Webhooks specification says. A redirect is not followed. */
export async function postSigned(
  { url, secret }: { url: string; secret: string },
  { id, at, message }: { id: string; at: number; message: object },
  dispatcher: Dispatcher,
): Promise<Posted> {
  const body = JSON.stringify(message)
  const timestamp = String(Math.floor(at / 1000))
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64')
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
  }
  const signal = AbortSignal.timeout(TIMEOUT)
  try {
    const reply = await request(url, { method: 'POST', headers, body, dispatcher, signal })
    await reply.body.dump()
    if (reply.statusCode < 300) return {}
    const retryAfter = readRetryAfter(reply.headers['retry-after']) || undefined
    return { problem: `It answered with status ${reply.statusCode}.`, retryAfter }
  } catch (error) {
    if (signal.aborted) return { problem: `It did not answer in ${TIMEOUT / 1000} seconds.` }
    return { problem: `It could not be reached (${(error as NodeJS.ErrnoException).code ?? 'no connection'}).` }
  }
}
