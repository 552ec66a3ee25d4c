import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { TreelineError } from '@/server/core/treeline-error'

/** Rejects, so that no migration follows, unless `backUp` has written a backup to the data folder. */
export async function backUpBeforeMigration(
  folder: string,
  version: number,
  backUp: (file: string) => Promise<unknown>,
): Promise<void> {
  const backups = join(folder, 'backups')
  const time = new Date().toISOString().replace(/[:.]/g, '-')
  try {
    await mkdir(backups, { recursive: true, mode: 0o700 })
    await backUp(join(backups, `version-${version}-${time}.db`))
  } catch (cause) {
    throw new TreelineError(
      'unavailable',
      `The database has not been migrated, because a backup could not be written first to ${backups}: ` +
        `${(cause as Error).message}. Put that right and start again, or go on with the earlier release.`,
      { cause },
    )
  }
}
