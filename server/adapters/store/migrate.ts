import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { SqlDriverAdapter } from '@prisma/driver-adapter-utils'
import { TreelineError } from '@/server/core/treeline-error'
import { packageRoot } from '@/server/package-root'
import type { Provider } from './database'
import { sql } from './sql'

export function migrationsFolder(provider: Provider): string {
  return join(packageRoot, 'prisma', 'migrations', provider)
}

export function readMigrations(provider: Provider = 'sqlite'): string[] {
  const folder = migrationsFolder(provider)
  return readdirSync(folder)
    .filter((name) => /^\d{4}_/.test(name))
    .sort()
    .map((name) => readFileSync(join(folder, name, 'migration.sql'), 'utf8'))
}

export function newerRelease(otherwise: string): TreelineError {
  return new TreelineError(
    'conflict',
    `The database was written by a newer release of Treeline, and has been left as it is. Upgrade Treeline, or ${otherwise}.`,
  )
}

/** Applies the migrations that the database lacks, all or none. Its `user_version` counts those that it has. */
export async function migrate(connection: SqlDriverAdapter, migrations = readMigrations()): Promise<void> {
  const { rows } = await connection.queryRaw(sql('PRAGMA user_version'))
  const applied = Number(rows[0]?.[0])
  if (applied > migrations.length) throw newerRelease('choose another data folder with --data')
  // This lets a deletion shrink the file. It can only be chosen before the first write.
  if (applied === 0) await connection.queryRaw(sql('PRAGMA auto_vacuum = INCREMENTAL'))
  await connection.queryRaw(sql('PRAGMA journal_mode = WAL'))
  if (applied === migrations.length) return

  // SQLite alters a table by copying it and dropping the old one, which must not cascade.
  await connection.executeScript(`
    PRAGMA foreign_keys = OFF;
    BEGIN IMMEDIATE;
    ${migrations.slice(applied).join('\n')}
    PRAGMA user_version = ${migrations.length};
    COMMIT;
    PRAGMA foreign_keys = ON;`)
}
