/** A backup is a SQLite file, whichever database it is of. So one format restores into either, and serves for a move. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { TreelineError } from '@/server/core/treeline-error'
import { becomeNewInstallation } from '@/server/engine/cluster/installation'
import { isOutOfRoom } from '../data-disk'
import { DATABASE_FILE } from '../database'
import { lockFolder } from '../folder-lock'
import { newerRelease, readMigrations } from '../migrate'
import { openSqlite } from '../open-sqlite'
import { type Store, storeOn } from '../open-store'
import { markUnfinishedRuns } from './mark-runs'
import { backUpPostgres, intoEmptyPostgres } from './postgres-backup'
import { backUpSqlite, liveVersion } from './sqlite-backup'
import { ROLES, SqliteFile } from './sqlite-file'
import { withDraft, writeWhole } from './write-whole'

export interface Place {
  folder: string
  /** Of PostgreSQL. With none, the database is SQLite in the folder. */
  url?: string
}

/** It takes no lock, and so works beside a server. */
export async function backUp({ folder, url }: Place, file: string): Promise<void> {
  if (await (url ? backUpPostgres(url, file) : backUpSqlite(join(folder, DATABASE_FILE), file))) return
  const where = url ? 'the database that DATABASE_URL names' : folder
  throw new TreelineError('not-found', `There is nothing to back up in ${where}. Check --data and DATABASE_URL.`)
}

/** Returns how many runs had not ended. `inspect` sees the data before it is in place. */
export function restore(
  file: string,
  { folder, url }: Place,
  inspect: (store: Store) => Promise<void>,
): Promise<number> {
  const live = join(folder, DATABASE_FILE)
  const prepare = (draft: string) =>
    copyUpToDate(file, draft, async (store) => {
      await inspect(store)
      await becomeNewInstallation(store.settings)
      return markUnfinishedRuns(draft, store.journal)
    })

  return holding(folder, async () => {
    if (!url) {
      // SQLite would play a stray log into the restored file.
      if (!existsSync(live) && !existsSync(`${live}-wal`)) return writeWhole(live, prepare)
      throw new TreelineError('conflict', `${folder} is not empty: it has a database. Choose a new folder with --data.`)
    }
    return intoEmptyPostgres(url, (load) =>
      withDraft(live, async (draft) => {
        const unfinished = await prepare(draft)
        await load(draft)
        return unfinished
      }),
    )
  })
}

/** The folder is held throughout, so the copy is not behind, and its runs need no marking. */
export async function move({ folder, url }: Required<Place>): Promise<void> {
  const live = join(folder, DATABASE_FILE)
  if (!existsSync(live)) throw new TreelineError('not-found', `There is nothing to move in ${folder}. Check --data.`)
  return holding(folder, async () => {
    await liveVersion(live)
    let isRetired = false
    // In this order, a failure between the two leaves no installation, and never two.
    async function retire() {
      await SqliteFile.setRole(live, ROLES.moved)
      isRetired = true
    }
    await intoEmptyPostgres(url, (load) =>
      withDraft(live, async (draft) => {
        await copyUpToDate(live, draft, async () => {})
        await load(draft, retire)
      }),
    ).catch((cause) => {
      if (!isRetired) throw cause
      const advice = `If its database is still empty, finish with: treeline restore ${live}`
      throw new TreelineError('unavailable', `PostgreSQL did not confirm the move. ${advice}`, { cause })
    })
  })
}

async function holding<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const unlock = await lockFolder(folder)
  if (!unlock) throw new TreelineError('conflict', `Treeline is using the data folder ${folder}. Stop it first.`)
  return work().finally(unlock)
}

/** Copies a database to `draft`, migrates the copy, and lets `amend` work on it. */
async function copyUpToDate<Result>(file: string, draft: string, amend: (store: Store) => Promise<Result>) {
  await refuseUnlessWhole(file)
  await SqliteFile.open(file, 'ro', (source) => source.copyTo(draft))
  await SqliteFile.setRole(draft, ROLES.live)
  const store = storeOn(await openSqlite(draft), async () => {})
  const result = await amend(store).finally(store.close)
  // Only the file itself is kept, not its log.
  await SqliteFile.open(draft, 'rw', (copy) => copy.checkpoint())
  return result
}

async function refuseUnlessWhole(file: string): Promise<void> {
  if (!existsSync(file)) throw new TreelineError('not-found', `There is no file ${file}.`)
  const problem = await SqliteFile.open(file, 'ro', (source) => {
    if (!source.tables().includes('Append')) return 'it has no journal of runs'
    if (source.version > readMigrations().length) throw newerRelease('restore an earlier backup')
    return source.select('PRAGMA file.quick_check(1)')[0]?.[0] === 'ok' ? undefined : 'it is damaged'
  }).catch((error) => {
    if (error instanceof TreelineError || isOutOfRoom(error)) throw error
    return error.message
  })
  if (problem) throw new TreelineError('bad-input', `${file} is not a whole backup of Treeline: ${problem}.`)
}
