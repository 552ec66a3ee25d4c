import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { SecretBox } from '@/server/adapters/connections/secret-box'
import { backUp, move, type Place, restore } from '@/server/adapters/store/backup/backups'
import type { Store } from '@/server/adapters/store/open-store'
import { formatCount } from '@/server/core/format'
import { TreelineError } from '@/server/core/treeline-error'
import type { CommonOptions } from './common-options'
import { DataFolder } from './data-folder'
import { systemReason } from './system-reason'
import { note, print, printJson } from './terminal'

export async function backupCommand(given: string, options: CommonOptions): Promise<void> {
  const file = resolve(given)
  await backUp(placeOf(options), file).catch(explain(`Cannot back up to ${file}`))
  const { size: bytes } = statSync(file)
  if (options.json) return printJson({ file, bytes })
  print(`Backed up to ${file} (${(bytes / 1e6).toFixed(1)} MB).`)
  note('It does not hold the key to saved secrets. Keep secrets.key, or TREELINE_SECRET_KEY, somewhere else.')
}

export async function restoreCommand(given: string, options: CommonOptions): Promise<void> {
  const place = placeOf(options)
  new DataFolder(place.folder).prepare()
  let hasKey = true
  const inspect = async ({ settings }: Store) => {
    hasKey = await new SecretBox({ dataDir: place.folder, env: process.env, settings }).opensSavedSecrets()
  }
  const unfinishedRuns = await restore(resolve(given), place, inspect).catch(explain(`Cannot restore ${given}`))
  if (options.json) printJson({ unfinishedRuns, hasKey })
  else print(`Restored into ${place.url ? 'PostgreSQL' : place.folder}.`)
  if (unfinishedRuns > 0) {
    const runs = formatCount(unfinishedRuns, 'run')
    note(`${runs} had not ended, and may have gone on since the backup. Their writes will each wait for a person.`)
  }
  if (!hasKey) {
    const fix = `Copy the old secrets.key into ${place.folder}, or set TREELINE_SECRET_KEY to its text`
    note(`The saved secrets cannot be decrypted without their key. ${fix}; or type them again in Settings.`)
  }
}

export async function moveCommand(options: CommonOptions): Promise<void> {
  const { folder, url } = placeOf(options)
  if (!url) throw new TreelineError('bad-input', 'Set DATABASE_URL to the empty PostgreSQL database to move to.')
  await move({ folder, url }).catch(explain('Cannot move to PostgreSQL'))
  if (options.json) printJson({ moved: folder })
  else print(`Moved ${folder} to PostgreSQL. From now on, start Treeline with this DATABASE_URL.`)
}

function placeOf({ data, url }: CommonOptions): Place {
  if (url !== undefined) {
    throw new TreelineError('bad-input', 'This works on the database itself. Use --data or DATABASE_URL, not --url.')
  }
  // A signal's own way of ending the process would leave the draft behind.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))
  return { folder: new DataFolder(data).path, url: process.env.DATABASE_URL?.trim() || undefined }
}

function explain(what: string) {
  return (cause: unknown): never => {
    if (cause instanceof TreelineError) throw cause
    throw new TreelineError('unavailable', `${what}: ${systemReason(cause)}.`, { cause })
  }
}
