import type { Broadcast } from '@/server/engine/broadcast'
import type { PrismaClient } from './generated/client'
import type { Connection } from './sql'

export type Provider = 'sqlite' | 'postgresql'

export const PROVIDERS: readonly Provider[] = ['sqlite', 'postgresql']

/** An open database that is up to date. All that differs between SQLite and PostgreSQL is behind this. */
export interface Database {
  provider: Provider
  prisma: PrismaClient
  /** For plain SQL, through the functions of `sql.ts`. */
  connection: Connection
  broadcast: Broadcast
  /** Gives back the room of deleted rows. */
  reclaim(): Promise<void>
  close(): Promise<void>
}

/** A busy machine is no reason to fail a save. */
export const TRANSACTION_OPTIONS = { maxWait: 60_000, timeout: 60_000 }

/** SQLite's, in the data folder. */
export const DATABASE_FILE = 'treeline.db'
