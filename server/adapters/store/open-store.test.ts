import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { databaseUrlFor, scratchStore } from '@/server/testing/scratch-store'
import { openStore } from './open-store'

test('a folder, whatever its name, has one holder at a time and keeps its settings', async () => {
  const folder = join(scratchFolder(), 'my data? #1 100% é')
  mkdirSync(folder)
  const first = await openStore(folder, { url: databaseUrlFor(folder) })
  await first.settings.set('key', 'old')
  await first.settings.set('key', 'new\0')
  expect(await openStore(folder)).toBeUndefined()
  await first.close()

  const { settings } = await scratchStore(folder)
  expect([await settings.get('key'), await settings.get('other')]).toEqual(['new\0', undefined])
})
