/** Where the copies of a sample's files are kept: one for all real runs, and one for each rehearsal. */
import { LRUCache } from 'lru-cache'
import type { SettingsStore } from '@/server/engine/connections'
import { bundledFiles, type SampleFiles, SampleFolder } from './sample-files'

const REHEARSALS_KEPT = 100

export interface Copy {
  files: SampleFiles
  /** False if another process has saved since it was read. */
  save(files: SampleFiles): Promise<boolean>
}

export type OpenCopy = (rehearsal?: string) => Promise<Copy>

/** In a folder, where a person can look at them. A rehearsal's is in memory. */
export function localCopies(subject: string, path: string): OpenCopy {
  const folder = new SampleFolder(subject, path)
  const rehearsals = new LRUCache<string, SampleFiles>({
    max: REHEARSALS_KEPT,
    memoMethod: () => bundledFiles(subject),
  })
  return async (rehearsal) => {
    const before = rehearsal ? rehearsals.memo(rehearsal) : folder.read()
    return {
      files: before,
      async save(after) {
        if (rehearsal) rehearsals.set(rehearsal, after)
        else folder.saveChanges(before, after)
        return true
      },
    }
  }
}

/** The files that differ from the bundled ones. The copy that was changed last comes last. */
type Changes = { rehearsal?: string; files: [name: string, text: string][] }[]

/** In the database, because on a cluster a run moves between workers. */
export function sharedCopies(subject: string, settings: SettingsStore): OpenCopy {
  return async (rehearsal) => {
    const key = keyOf(`sample-${subject}`, rehearsal ? 'rehearsals' : 'runs')
    const stored = await settings.get(key)
    const changes: Changes = JSON.parse(stored ?? '[]')
    const own = changes.find((each) => each.rehearsal === rehearsal)
    const bundled = bundledFiles(subject)
    const before = new Map([...bundled, ...(own?.files ?? [])])
    return {
      files: before,
      async save(after) {
        if ([...after].every(([name, text]) => text === before.get(name))) return true
        const files = [...after].filter(([name, text]) => text !== bundled.get(name))
        const kept = [...changes.filter((each) => each !== own), { rehearsal, files }].slice(-REHEARSALS_KEPT)
        return settings.replace(key, stored, JSON.stringify(kept))
      },
    }
  }
}

export async function resetSharedCopies(sample: string, settings: SettingsStore): Promise<void> {
  for (const users of ['runs', 'rehearsals'] as const) await settings.set(keyOf(sample, users), '[]')
}

function keyOf(sample: string, users: 'runs' | 'rehearsals'): string {
  return `${sample}-${users}`
}
