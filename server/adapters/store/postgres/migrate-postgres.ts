import type pg from 'pg'
import { TreelineError } from '@/server/core/treeline-error'
import { newerRelease, readMigrations } from '../migrate'
import { lockKey } from './client'

/** Its one row counts the migrations that the schema has. It also marks the schema as Treeline's. */
const VERSION_TABLE = '_treeline'

/** The schema's tables and views, less those that an extension brought. */
const TABLES = `
  SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE nspname = $1 AND relkind IN ('r', 'p', 'v', 'm', 'f')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')
  ORDER BY relname`

/** Applies the migrations that the schema lacks, all or none. Any number of processes may do so at once. */
export async function migratePostgres(
  client: pg.ClientBase,
  schema: string,
  migrations = readMigrations('postgresql'),
  beforeChange?: (applied: number) => Promise<void>,
): Promise<void> {
  if ((await countApplied(client, schema, migrations.length)) === migrations.length) return
  await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${lockKey('migrate')})`)
  try {
    const applied = await countApplied(client, schema, migrations.length)
    if (applied > 0 && applied < migrations.length) {
      await refuseIfInUse(client, applied)
      await client.query('SET LOCAL idle_in_transaction_session_timeout = 0')
      await beforeChange?.(applied)
    }
    await applyMigrations(client, schema, migrations, applied)
    await client.query('COMMIT')
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {})
    throw error
  }
}

async function refuseIfInUse(client: pg.ClientBase, version: number): Promise<void> {
  const { rows } = await client.query(`SELECT pg_try_advisory_xact_lock(${lockKey(`version ${version}`)}) AS taken`)
  if (rows[0].taken) return
  const advice = 'Stop every server and worker, then start this one again.'
  throw new TreelineError(
    'conflict',
    `This release must migrate the database, which an earlier one is using. ${advice}`,
  )
}

/** In the caller's transaction. */
export async function applyMigrations(
  client: pg.ClientBase,
  schema: string,
  migrations: readonly string[],
  applied: number,
): Promise<void> {
  if (applied === 0) {
    // IF NOT EXISTS needs the right to create a schema even when this one is there.
    const { rowCount } = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema])
    if (rowCount === 0) await client.query(`CREATE SCHEMA "${schema}"`)
    await client.query(`CREATE TABLE ${VERSION_TABLE} AS SELECT 0 AS migrations`)
  }
  const missing = migrations.slice(applied).join('\n')
  await client.query(`${missing}\nUPDATE ${VERSION_TABLE} SET migrations = ${migrations.length}`)
}

/** Refuses a database that Treeline must leave alone. `known` is how many migrations this release has. */
export async function countApplied(client: pg.ClientBase, schema: string, known: number): Promise<number> {
  const [{ server_encoding: encoding }] = (await client.query('SHOW server_encoding')).rows
  if (encoding !== 'UTF8') {
    throw new TreelineError(
      'bad-input',
      `The database that DATABASE_URL names is encoded in ${encoding}, and Treeline needs UTF8. ` +
        "Make one with: CREATE DATABASE treeline ENCODING 'UTF8' TEMPLATE template0",
    )
  }

  const tables: string[] = (await client.query(TABLES, [schema])).rows.map(({ relname }) => relname)
  if (tables.length === 0) return 0
  if (!tables.includes(VERSION_TABLE)) {
    throw new TreelineError(
      'conflict',
      `The database that DATABASE_URL names has tables that are not Treeline's, such as “${tables[0]}”, and has been ` +
        'left as it is. Name an empty database, add ?schema=NAME for a new schema in this one, or unset it to use SQLite.',
    )
  }
  const [{ migrations }] = (await client.query(`SELECT migrations FROM ${VERSION_TABLE}`)).rows
  if (migrations > known) throw newerRelease('name another database in DATABASE_URL')
  return migrations
}
