import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { packageRoot } from '@/server/package-root'

/** On the project's own disk: the system's temporary folder may be in memory, where a sync costs nothing. */
export const OUTPUT = join(packageRoot, 'bench', 'output')

export type Defer = (cleanUp: () => unknown) => void

/** Gives `use` an empty folder. Afterwards what it has deferred is done, last first, and the folder is removed. */
export async function inScratch<Result>(use: (folder: string, defer: Defer) => Promise<Result>): Promise<Result> {
  mkdirSync(OUTPUT, { recursive: true })
  const folder = mkdtempSync(join(OUTPUT, 'scratch-'))
  const deferred: (() => unknown)[] = [() => rmSync(folder, { recursive: true, force: true })]
  try {
    return await use(folder, (cleanUp) => deferred.unshift(cleanUp))
  } finally {
    for (const cleanUp of deferred) await cleanUp()
  }
}
