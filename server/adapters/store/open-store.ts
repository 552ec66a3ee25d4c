import { join } from 'node:path'
import { TreelineError } from '@/server/core/treeline-error'
import type { Archive } from '@/server/engine/archive'
import type { Broadcast } from '@/server/engine/broadcast'
import type { Catalog } from '@/server/engine/catalog'
import type { OwedWakes } from '@/server/engine/cluster/dispatcher'
import type { SettingsStore } from '@/server/engine/connections'
import type { CaseStore, EvalStore } from '@/server/engine/evals/eval-store'
import type { Journal } from '@/server/engine/journal'
import type { TreeStore } from '@/server/engine/tree-store'
import type { Outbox } from '@/server/engine/webhook'
import { backUpBeforeMigration } from './backup/before-migration'
import { backUpSqlite, liveVersion } from './backup/sqlite-backup'
import { DATABASE_FILE, type Database } from './database'
import { lockFolder } from './folder-lock'
import { readMigrations } from './migrate'
import { openSqlite } from './open-sqlite'
import { SharedValues } from './shared-values'
import { SqlArchive } from './sql-archive'
import { SqlCatalog } from './sql-catalog'
import { SqlEvalCases } from './sql-eval-cases'
import { SqlEvals } from './sql-evals'
import { SqlJournal } from './sql-journal'
import { SqlOutbox } from './sql-outbox'
import { SqlSettings } from './sql-settings'
import { SqlTrees } from './sql-trees'
import { SqlWakes } from './sql-wakes'

export interface Store {
  journal: Journal
  catalog: Catalog
  archive: Archive
  outbox: Outbox
  wakes: OwedWakes
  trees: TreeStore
  evals: EvalStore
  cases: CaseStore
  settings: SettingsStore
  broadcast: Broadcast
  database: Database
  close(): Promise<void>
}

export interface StoreOptions {
  /** Of a PostgreSQL database. With none, the store is SQLite in the data folder. */
  url?: string
  /** Whether this is one of a cluster's processes, of which any number use the database at once. */
  shared?: boolean
  /** Only the processes that have the same one hear each other's broadcasts. */
  secret?: string
}

/**
 * Brings the database up to date. A store that is not shared has the folder and the database to itself. Undefined if
 * that cannot be, or if another such store has the database.
 */
export async function openStore(folder: string, options: StoreOptions = {}): Promise<Store | undefined> {
  const unlock = options.shared ? async () => {} : await lockFolder(folder)
  if (!unlock) return undefined
  let database: Database | undefined
  try {
    database = await openDatabase(folder, options)
    return database && storeOn(database, unlock)
  } finally {
    if (!database) await unlock()
  }
}

async function openDatabase(
  folder: string,
  { url, shared = false, secret }: StoreOptions,
): Promise<Database | undefined> {
  // Loaded only here, which keeps it out of a start on SQLite.
  if (url?.trim()) return (await import('./postgres/open-postgres')).openPostgres(url.trim(), shared, folder, secret)
  if (shared) throw new TreelineError('bad-input', 'A cluster needs PostgreSQL. Set DATABASE_URL.')
  const file = join(folder, DATABASE_FILE)
  const version = await liveVersion(file)
  if (version > 0 && version < readMigrations().length) {
    await backUpBeforeMigration(folder, version, (backup) => backUpSqlite(file, backup))
  }
  return openSqlite(file)
}

export function storeOn(database: Database, unlock: () => Promise<void>): Store {
  const { prisma, connection, broadcast } = database
  return {
    journal: new SqlJournal(prisma, connection, new SharedValues(prisma)),
    archive: new SqlArchive(connection, database.reclaim),
    outbox: new SqlOutbox(prisma),
    catalog: new SqlCatalog(prisma, connection),
    trees: new SqlTrees(prisma, connection),
    evals: new SqlEvals(prisma, connection),
    cases: new SqlEvalCases(prisma, connection),
    settings: new SqlSettings(prisma),
    wakes: new SqlWakes(connection),
    broadcast,
    database,
    close: () => database.close().finally(unlock),
  }
}
