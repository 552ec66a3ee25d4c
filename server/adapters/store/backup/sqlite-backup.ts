import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { TreelineError } from '@/server/core/treeline-error'
import { DATABASE_FILE } from '../database'
import { newerRelease, readMigrations } from '../migrate'
import { ROLES, SqliteFile } from './sqlite-file'
import { writeWhole } from './write-whole'

/** How many migrations a data folder's database has had. It only reads, and refuses what must not be served. */
export async function liveVersion(path: string): Promise<number> {
  if (!existsSync(path)) return 0
  // Only a first start that was killed leaves such a journal, and it must be undone before anything can be read.
  const mode = existsSync(`${path}-journal`) ? 'rw' : 'ro'
  const { version, role } = await SqliteFile.open(path, mode, ({ version, role }) => ({ version, role }))
  if (version > readMigrations().length) throw newerRelease('choose another data folder with --data')
  if (role === ROLES.live) return version
  const message =
    role === ROLES.moved
      ? 'was moved to PostgreSQL. Set DATABASE_URL to go on there, or choose another data folder with --data.'
      : 'is a backup, and its runs could repeat their writes. Take it out of the folder, and use “treeline restore”.'
  throw new TreelineError('conflict', `${path} ${message}`)
}

/** Before a first start on PostgreSQL: the folder's runs would seem to have vanished, and could no longer be moved there. */
export async function refuseToAbandon(folder: string): Promise<void> {
  if ((await liveVersion(join(folder, DATABASE_FILE)).catch(() => 0)) === 0) return
  throw new TreelineError(
    'conflict',
    `The database that DATABASE_URL names is empty, but ${folder} has data. Bring that along with “treeline move”, ` +
      'start afresh in another folder with --data, or unset DATABASE_URL.',
  )
}

/** Returns false, and writes nothing, if there is no database. */
export async function backUpSqlite(path: string, file: string): Promise<boolean> {
  if ((await liveVersion(path)) === 0) return false
  await writeBackup(file, (draft) => SqliteFile.open(path, 'ro', (live) => live.copyTo(draft)))
  return true
}

export function writeBackup(file: string, fill: (draft: string) => Promise<void>): Promise<void> {
  return writeWhole(file, async (draft) => {
    await fill(draft)
    await SqliteFile.setRole(draft, ROLES.backup)
  })
}
