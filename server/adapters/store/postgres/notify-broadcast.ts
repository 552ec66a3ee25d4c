import { createHmac } from 'node:crypto'
import type pg from 'pg'
import type { Broadcast } from '@/server/engine/broadcast'
import { LocalBroadcast } from '../local-broadcast'
import { QUERY_TIMEOUT } from './client'
import type { LockSession } from './lock-session'

const NOTIFY = 'SELECT pg_notify($1, payload) FROM unnest($2::text[]) payload'
const MAX_PAYLOAD_BYTES = 7999
const MAX_UNSENT = 10_000
/** The payload by which a process says that some of its messages were lost. */
const MISSED = ''

/**
 * LISTEN and NOTIFY, on the connection that holds the lock. NOTIFY makes commits take turns, so it is never part of one
 * of the journal's. A payload is a line of JSON that names the topic, and then the message.
 */
export class NotifyBroadcast implements Broadcast {
  private readonly here = new LocalBroadcast()
  private readonly channel: string
  private unsent: string[] = []
  private isSending = false
  private sending = Promise.resolve()

  constructor(
    private readonly session: LockSession,
    schema: string,
    secret = '',
  ) {
    // Any role that can connect may use any channel, and this one carries models' text and people's decisions.
    this.channel = `treeline ${createHmac('sha256', secret).update(`channel ${schema}`).digest('base64url')}`
    session.prepare = (client) => this.listenOn(client)
  }

  send(topic: string, message?: string): void {
    if (this.unsent.length >= MAX_UNSENT) this.unsent = [MISSED]
    // The number keeps PostgreSQL from dropping a repeat.
    const head = JSON.stringify([this.unsent.length, topic])
    const payload = message === undefined ? head : `${head}\n${message}`
    const fits = Buffer.byteLength(payload) <= MAX_PAYLOAD_BYTES && !payload.includes('\0')
    this.unsent.push(fits ? payload : head)
    this.sendSoon()
  }

  listen(topic: string, hear: (message?: string) => void): () => void {
    return this.here.listen(topic, hear)
  }

  /** Resolves when all that was sent has gone, or cannot go. */
  flushed(): Promise<void> {
    return this.sending
  }

  private sendSoon(): void {
    if (this.isSending) return
    this.isSending = true
    this.sending = this.sendAll()
  }

  /** Whatever gathers while one batch is on its way goes in the next. */
  private async sendAll(): Promise<void> {
    try {
      do {
        const client = await this.session.held()
        // A silent server is given up, so that the connection is made anew.
        const timer = setTimeout(() => void client.end(), QUERY_TIMEOUT)
        await client.query(NOTIFY, [this.channel, this.unsent.splice(0)]).finally(() => clearTimeout(timer))
      } while (this.unsent.length > 0)
    } catch {
      this.unsent = [MISSED]
    }
    this.isSending = false
  }

  private async listenOn(client: pg.Client): Promise<void> {
    client.on('notification', ({ payload }) => this.hear(payload))
    await client.query(`LISTEN "${this.channel}"`)
    this.here.missed()
    if (this.unsent.length > 0) this.sendSoon()
  }

  private hear(payload = MISSED): void {
    const [, topic, message] = /^\[\d+,("(?:[^"\\]|\\.)*")\](?:\n(.*))?$/s.exec(payload) ?? []
    if (topic) this.here.send(JSON.parse(topic), message)
    else this.here.missed()
  }
}
