import type { SqlQuery } from '@prisma/driver-adapter-utils'
import pg from 'pg'
import type { Connection, SqlValue } from '../sql'
import type { Address } from './address'
import { configure, lockKey, QUERY_TIMEOUT, StoreClient } from './client'
import { queryFailure } from './errors'
import type { LockSession } from './lock-session'

const POOL_SIZE = 8

type Checkout = Parameters<pg.Pool['connect']>[0]

/** It lends a connection only while the process holds its lock. */
export class LockedPool extends pg.Pool {
  constructor(
    address: Address,
    private readonly session: LockSession,
  ) {
    super({
      ...address.config,
      max: POOL_SIZE,
      idleTimeoutMillis: 60_000,
      query_timeout: QUERY_TIMEOUT,
      Client: StoreClient,
      onConnect: (client) => configure(client, address),
    })
    // An idle connection has dropped, and the pool has let it go.
    this.on('error', () => {})
  }

  override connect(): Promise<pg.PoolClient>
  override connect(lend: Checkout): undefined
  override connect(lend?: Checkout): Promise<pg.PoolClient> | undefined {
    const client = this.session.held().then(() => super.connect())
    if (!lend) return client
    client.then(
      (lent) => lend(undefined, lent, lent.release),
      (error) => lend(error, undefined, () => {}),
    )
  }
}

export function pooledConnection(pool: pg.Pool, address: Address): Connection {
  async function run(query: pg.QueryConfig): Promise<pg.QueryResult> {
    try {
      return await pool.query(query)
    } catch (error) {
      throw pool.ending ? error : queryFailure(error, address)
    }
  }
  return {
    queryRaw: (query) => run({ ...translated(query), rowMode: 'array' } as pg.QueryArrayConfig),
    executeRaw: async (query) => (await run(translated(query))).rowCount ?? 0,
    executeBatch: async (statements) => void (await run(batchOf(statements))),
    deletionLock: `SELECT pg_advisory_xact_lock(${lockKey('delete')})`,
  }
}

/** Numbers the `?`s. A number too large for its column is given its own type, so that it can still be compared. */
function translated({ sql, args }: SqlQuery): { text: string; values: (string | null)[] } {
  let count = 0
  const text = sql.replaceAll('?', () => {
    const value = args[count++]
    if (typeof value !== 'number' || (value | 0) === value) return `$${count}`
    return `$${count}::${Number.isSafeInteger(value) ? 'int8' : 'float8'}`
  })
  return { text, values: (args as SqlValue[]).map((value) => (value === null ? null : String(value))) }
}

/**
 * A transaction in one round trip: all that comes before one Sync message commits together. The values of every
 * statement go before the first is run, so no row is locked while the server waits for a slow or frozen sender.
 */
function batchOf(statements: readonly SqlQuery[]): pg.Query & pg.QueryConfig {
  const queries = statements.map(translated)
  function submit(connection: pg.Connection) {
    connection.stream.cork()
    for (const [index, { text, values }] of queries.entries()) {
      connection.parse({ name: '', text, types: [] }, true)
      connection.bind({ portal: String(index), values }, true)
    }
    for (const index of queries.keys()) connection.execute({ portal: String(index) }, true)
    connection.sync()
    connection.stream.uncork()
  }
  return Object.assign(new pg.Query(''), { text: '', submit, handleDataRow() {} })
}
