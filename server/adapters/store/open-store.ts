import { join } from 'node:path'
import type { Archive } from '@/server/engine/archive'
import type { Broadcast } from '@/server/engine/broadcast'
import type { Catalog } from '@/server/engine/catalog'
import type { OwedWakes } from '@/server/engine/cluster/dispatcher'
import type { SettingsStore } from '@/server/engine/connections'
import type { CaseStore, EvalStore } from '@/server/engine/evals/eval-store'
import type { Journal } from '@/server/engine/journal'
import type { TreeStore } from '@/server/engine/tree-store'
import type { Outbox } from '@/server/engine/webhook'
import { lockFolder } from './folder-lock'
import { PrismaClient } from './generated/client'
import { localBroadcast } from './local-broadcast'
import { migrate } from './migrate'
import { SafeLibSql } from './safe-libsql'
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
  broadcast: Broadcast
  wakes: OwedWakes
  trees: TreeStore
  evals: EvalStore
  cases: CaseStore
  settings: SettingsStore
  close(): Promise<void>
}

export const DATABASE_FILE = 'treeline.db'

/** Locks the folder and brings its database up to date. Undefined if another process holds the folder. */
export async function openStore(folder: string): Promise<Store | undefined> {
  const unlock = await lockFolder(folder)
  if (!unlock) return undefined
  try {
    const store = await openDatabase(join(folder, DATABASE_FILE))
    return { ...store, close: () => store.close().finally(unlock) }
  } catch (error) {
    await unlock()
    throw error
  }
}

async function openDatabase(file: string): Promise<Store> {
  const driver = new SafeLibSql(file)
  const connection = await driver.connect()
  await migrate(connection).catch(async (error) => {
    await connection.dispose()
    throw error
  })

  // The client and the journal share one connection, so they take turns and never find the database busy.
  const prisma = new PrismaClient({
    adapter: { provider: driver.provider, adapterName: driver.adapterName, connect: async () => connection },
    // A busy machine is no reason to fail a save.
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  })
  await prisma.$connect()
  const shared = new SharedValues(prisma)
  return {
    journal: new SqlJournal(prisma, connection, shared),
    archive: new SqlArchive(connection, shared),
    wakes: new SqlWakes(connection),
    broadcast: localBroadcast(),
    outbox: new SqlOutbox(prisma),
    catalog: new SqlCatalog(prisma, connection),
    trees: new SqlTrees(prisma, connection),
    evals: new SqlEvals(prisma, connection),
    cases: new SqlEvalCases(prisma, connection),
    settings: new SqlSettings(prisma),
    close: () => prisma.$disconnect(),
  }
}
