import { type Database, TRANSACTION_OPTIONS } from './database'
import { PrismaClient } from './generated/client'
import { LocalBroadcast } from './local-broadcast'
import { migrate } from './migrate'
import { SafeLibSql } from './safe-libsql'
import { shrink } from './sqlite-shrink'

export async function openSqlite(file: string): Promise<Database> {
  const driver = new SafeLibSql(file)
  const connection = await driver.connect()
  await migrate(connection).catch(async (error) => {
    await connection.dispose()
    throw error
  })

  // The client and the journal share one connection, so they take turns and never find the database busy.
  const prisma = new PrismaClient({
    adapter: { provider: driver.provider, adapterName: driver.adapterName, connect: async () => connection },
    transactionOptions: TRANSACTION_OPTIONS,
  })
  await prisma.$connect()
  return {
    provider: 'sqlite',
    prisma,
    connection,
    broadcast: new LocalBroadcast(),
    reclaim: () => shrink(connection),
    async close() {
      // So that the one file is whole, for whoever copies it. With no room for that, the log simply stays.
      await connection.executeScript('PRAGMA wal_checkpoint(TRUNCATE);').catch(() => {})
      await prisma.$disconnect()
    },
  }
}
