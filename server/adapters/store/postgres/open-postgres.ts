import { PrismaPg } from '@prisma/adapter-pg'
import { backUpBeforeMigration } from '../backup/before-migration'
import { backUpPostgres } from '../backup/postgres-backup'
import { refuseToAbandon } from '../backup/sqlite-backup'
import { type Database, TRANSACTION_OPTIONS } from '../database'
import { PrismaClient } from '../generated/postgresql/client'
import { LocalBroadcast } from '../local-broadcast'
import { readMigrations } from '../migrate'
import { readAddress } from './address'
import { openingFailure } from './errors'
import { LockSession } from './lock-session'
import { countApplied, migratePostgres } from './migrate-postgres'
import { NotifyBroadcast } from './notify-broadcast'
import { LockedPool, pooledConnection } from './pooled-connection'

/** Undefined if a process has the database to itself, or if this one would and others are using it. */
export async function openPostgres(
  url: string,
  isShared: boolean,
  folder: string,
  secret?: string,
): Promise<Database | undefined> {
  const address = readAddress(url)
  const session = new LockSession(address, isShared)
  const notify = isShared ? new NotifyBroadcast(session, address.schema, secret) : undefined
  try {
    const client = await session.take()
    if (!client) return void (await session.close())
    if ((await countApplied(client, address.schema, readMigrations().length)) === 0) await refuseToAbandon(folder)
    await migratePostgres(client, address.schema, undefined, (applied) =>
      backUpBeforeMigration(folder, applied, (file) => backUpPostgres(url, file)),
    )
  } catch (error) {
    await session.close()
    throw openingFailure(error, address)
  }

  const pool = new LockedPool(address, session)
  const adapter = new PrismaPg(pool, { schema: address.schema })
  const prisma = new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS })
  return {
    provider: 'postgresql',
    // Both clients are made from one schema, and this one only has more options.
    prisma: prisma as unknown as Database['prisma'],
    connection: pooledConnection(pool, address),
    broadcast: notify ?? new LocalBroadcast(),
    // The server's autovacuum sees to it.
    reclaim: async () => {},
    async close() {
      await notify?.flushed()
      await prisma.$disconnect()
      if (!pool.ending) await pool.end()
      await session.close()
    },
  }
}
