import { createHash } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { openStore, type Store, type StoreOptions } from '../adapters/store/open-store'
import { scratchFolder } from './scratch-folder'

/** Where the tests run on PostgreSQL: the URL of an empty schema that goes with this folder. */
export function databaseUrlFor(folder: string): string | undefined {
  const server = process.env.TREELINE_TEST_POSTGRES
  return server && `${server}?schema=test_${createHash('md5').update(folder).digest('hex')}`
}

/** A real store that lasts as long as the current test. */
export async function scratchStore(folder = scratchFolder(), options?: StoreOptions): Promise<Store> {
  const store = await openStore(folder, { url: databaseUrlFor(folder), ...options })
  if (!store) throw new Error(`${folder} is in use.`)
  onTestFinished(() => store.close())
  return store
}
