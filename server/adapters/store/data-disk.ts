import { randomBytes } from 'node:crypto'
import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Disk } from '@/server/engine/room'

/** Enough to fold SQLite's log into the database, and then to delete from it. */
const RESERVE_BYTES = 8 * 2 ** 20
/** With less than this, work would stop again at once. */
const WORKING_BYTES = 2 ** 20

/** A quota or a limit on file size reaches SQLite as an I/O error. PostgreSQL's code for a full disk is 53100. */
const CODES = /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR.*|53100)$/
const MESSAGES = /SQLITE_FULL|SQLITE_IOERR|database or disk is full|No space left on device/

export function isOutOfRoom(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false
  const {
    code,
    originalCode = code,
    message,
    originalMessage = message,
    cause,
    meta,
  } = error as Record<string, unknown>
  if (CODES.test(String(originalCode)) || MESSAGES.test(String(originalMessage))) return true
  // Prisma's client keeps the driver's error in `meta`.
  return isOutOfRoom(cause) || isOutOfRoom((meta as { driverAdapterError?: unknown } | undefined)?.driverAdapterError)
}

/** The data folder's disk. A file holds some of it back, since even deleting from a database takes room. */
export function folderDisk(folder: string): Disk {
  const [reserve, trial] = [join(folder, 'reserve'), join(folder, 'reserve.new')]
  // Random, or a file system that compresses would hold nothing back.
  const writeTrial = (bytes: number) => writeFileSync(trial, randomBytes(bytes), { mode: 0o600 })
  return {
    isFull: isOutOfRoom,
    freeReserve: () => rmSync(reserve, { force: true }),
    hasRoom() {
      try {
        if (statSync(reserve, { throwIfNoEntry: false })?.size !== RESERVE_BYTES) {
          writeTrial(RESERVE_BYTES)
          renameSync(trial, reserve)
        }
        writeTrial(WORKING_BYTES)
        return true
      } catch {
        return false
      } finally {
        rmSync(trial, { force: true })
      }
    },
  }
}

/** PostgreSQL's disk, of which nothing can be known but by writing to it. */
export const DATABASE_DISK: Disk = { isFull: isOutOfRoom, hasRoom: () => true, freeReserve() {} }
