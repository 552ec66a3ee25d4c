import type pg from 'pg'
import { TreelineError } from '@/server/core/treeline-error'
import { readMigrations } from '../migrate'
import type { Address } from './address'
import { connectClient, lockKey } from './client'
import { openingFailure } from './errors'

const RETRY_DELAY = 250

/**
 * The connection on which a process holds its lock on the database, so the server releases it however the process ends.
 * When that connection drops, the lock is gone. Every query then waits for it to be taken again, and fails if it cannot be.
 */
export class LockSession {
  private attempt?: Promise<pg.Client | undefined>
  private retry?: NodeJS.Timeout
  private isClosed = false
  /** Called with each new connection, once it has the lock and before it is used. */
  prepare: (client: pg.Client) => Promise<void> = async () => {}

  constructor(
    private readonly address: Address,
    private readonly isShared: boolean,
  ) {}

  /** Undefined if other processes have the database. */
  take(): Promise<pg.Client | undefined> {
    if (this.isClosed) return Promise.reject(new Error('The store is closed.'))
    if (!this.attempt) {
      this.attempt = this.connect()
      const lost = () => this.lost()
      this.attempt.then((client) => (client ? client.once('end', lost) : lost()), lost)
    }
    return this.attempt
  }

  async held(): Promise<pg.Client> {
    const client = await this.take()
    if (client) return client
    throw new TreelineError(
      'unavailable',
      `Another Treeline process took the database while the connection to ${this.address.name} was down. Stop one of the two.`,
    )
  }

  async close(): Promise<void> {
    this.isClosed = true
    clearTimeout(this.retry)
    const client = await this.attempt?.catch(() => undefined)
    await client?.end()
  }

  private lost(): void {
    this.attempt = undefined
    clearTimeout(this.retry)
    if (!this.isClosed) this.retry = setTimeout(() => this.take().catch(() => {}), RETRY_DELAY).unref()
  }

  private async connect(): Promise<pg.Client | undefined> {
    let client: pg.Client | undefined
    try {
      client = await connectClient(this.address)
      const lock = this.isShared ? 'pg_try_advisory_lock_shared' : 'pg_try_advisory_lock'
      const { rows } = await client.query(`SELECT ${lock}(${lockKey('use')}) AS taken`)
      if (!rows[0].taken) return void client.end()
      // So that a later release does not migrate the database under this process.
      await client.query(`SELECT pg_advisory_lock_shared(${lockKey(`version ${readMigrations().length}`)})`)
      await this.prepare(client)
      return client
    } catch (error) {
      void client?.end()
      throw openingFailure(error, this.address)
    }
  }
}
