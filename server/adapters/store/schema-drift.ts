import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlMigrationAwareDriverAdapterFactory,
} from '@prisma/driver-adapter-utils'
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg'
import { PrismaPGlite } from 'pglite-prisma-adapter'
import type { Provider } from './database'
import { migrate } from './migrate'
import { SafeLibSql } from './safe-libsql'

const engineFolder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'))
const engineBytes = readFileSync(join(engineFolder, 'schema_engine_bg.wasm'))
const { instance } = await WebAssembly.instantiate(engineBytes, { './schema_engine_bg.js': bindings })
bindings.__wbg_set_wasm(instance.exports)
;(instance.exports.__wbindgen_start as () => void)()

/**
 * The SQL that takes a database from `migrations` to `schema`, or undefined if they agree. It uses the WebAssembly
 * build of Prisma's schema engine, since the native one is a download that may not be there.
 */
export function schemaDrift(
  migrations: string[],
  schema: string,
  provider: Provider = 'sqlite',
): Promise<string | undefined> {
  return (provider === 'sqlite' ? sqliteDrift : postgresDrift)(migrations, schema)
}

async function sqliteDrift(migrations: string[], schema: string): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'treeline-drift-'))
  try {
    const adapter = new SafeLibSql(join(folder, 'scratch.db'))
    const connection = await adapter.connect()
    await migrate(connection, migrations)
    await connection.dispose()
    return await diff(adapter, schema)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** On PostgreSQL's own WebAssembly build, so that no server is needed. */
async function postgresDrift(migrations: string[], schema: string): Promise<string | undefined> {
  const database = new PGlite()
  try {
    await database.exec(migrations.join('\n'))
    const drift = await diff(new PrismaPGlite(database), schema)
    // Ids and terms must sort by their bytes, as in SQLite, whatever the database's locale. Prisma cannot say so.
    return drift?.replace(/ TEXT\b/g, ' TEXT COLLATE "C"')
  } finally {
    await database.close()
  }
}

async function diff(adapter: SqlMigrationAwareDriverAdapterFactory, schema: string): Promise<string | undefined> {
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  )
  const files = [{ path: 'schema.prisma', content: schema }]
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', configDir: '.', files },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  })
  return exitCode === 0 ? undefined : (stdout ?? undefined)
}
