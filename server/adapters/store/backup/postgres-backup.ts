import type pg from 'pg'
import { TreelineError } from '@/server/core/treeline-error'
import { readMigrations } from '../migrate'
import { type Address, readAddress } from '../postgres/address'
import { connectClient, lockKey } from '../postgres/client'
import { openingFailure } from '../postgres/errors'
import { applyMigrations, countApplied } from '../postgres/migrate-postgres'
import { copyFromPostgres, copyToPostgres } from './postgres-rows'
import { writeBackup } from './sqlite-backup'
import { SqliteFile } from './sqlite-file'

/** Returns false, and writes nothing, if the database is empty. */
export function backUpPostgres(url: string, file: string): Promise<boolean> {
  return inTransaction(url, 'ISOLATION LEVEL REPEATABLE READ READ ONLY', async (client, { schema }) => {
    const migrations = readMigrations('sqlite')
    const applied = await countApplied(client, schema, migrations.length)
    if (applied > 0) await writeBackup(file, (draft) => copyFromPostgres(client, draft, migrations.slice(0, applied)))
    return applied > 0
  })
}

/** Copies an up-to-date SQLite file in, and calls `beforeCommit`. */
export type Load = (path: string, beforeCommit?: () => Promise<void>) => Promise<void>

/** Keeps an empty database from all others while `work` fills it, which happens whole or not at all. */
export function intoEmptyPostgres<Result>(url: string, work: (load: Load) => Promise<Result>): Promise<Result> {
  return inTransaction(url, '', async (client, { schema }) => {
    const migrations = readMigrations('postgresql')
    const { rows } = await client.query(`SELECT pg_try_advisory_xact_lock(${lockKey('use')}) AS taken`)
    if (!rows[0].taken || (await countApplied(client, schema, migrations.length)) > 0) {
      const advice = 'Name a new one, or add ?schema=NAME for a new schema in this one.'
      throw new TreelineError('conflict', `The database that DATABASE_URL names is in use or not empty. ${advice}`)
    }
    return work(async (path, beforeCommit) => {
      await applyMigrations(client, schema, migrations, 0)
      await SqliteFile.open(path, 'ro', (file) => copyToPostgres(file, client))
      await beforeCommit?.()
      await client.query('COMMIT')
    })
  })
}

/** Whatever `work` has not committed is undone. */
async function inTransaction<Result>(
  url: string,
  kind: string,
  work: (client: pg.Client, address: Address) => Promise<Result>,
): Promise<Result> {
  const address = readAddress(url)
  const client = await connectClient(address).catch((error) => Promise.reject(openingFailure(error, address)))
  try {
    await client.query(
      `BEGIN ${kind}; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0`,
    )
    return await work(client, address)
  } finally {
    await client.end()
  }
}
