import type { SqlDriverAdapter } from '@prisma/driver-adapter-utils'
import { isOutOfRoom } from './data-disk'
import { sql } from './sql'

/** Each page that is moved passes through the log, which on a full disk has only the reserve to grow in. */
const PAGES_AT_A_TIME = 500

/** Gives the disk the pages that a deletion has freed. SQLite would keep them for later, and the old ones in its log. */
export async function shrink(connection: SqlDriverAdapter): Promise<void> {
  const pragma = async (name: string) => Number((await connection.queryRaw(sql(`PRAGMA ${name}`))).rows[0]?.[0])
  // Emptying the log would wait for readers with the whole process blocked, and a backup reads for long.
  const bePatient = `busy_timeout = ${await pragma('busy_timeout')}`
  const emptyLog = `PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA ${bePatient};`
  try {
    for (let pages = await pragma('freelist_count'); pages > 0; pages -= PAGES_AT_A_TIME) {
      await connection.executeScript(`${emptyLog} PRAGMA incremental_vacuum(${PAGES_AT_A_TIME});`)
    }
    await connection.executeScript(emptyLog)
  } catch (error) {
    await pragma(bePatient)
    // The deletion stands, and the next one gives these pages back too.
    if (!isOutOfRoom(error)) throw error
  }
}
