import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchStore } from '@/server/testing/scratch-store'

const facts = { name: 'a\0b', description: '', supervisors: 1, agents: 2, errors: 0, warnings: 0 }

test.each(['', '\uFEFFname: a\r\n', 'a\0b', 'lone \ud800 and \udc00', '🌲 e\u0301 \u2028'])(
  'the text %j comes back exactly',
  async (yaml) => {
    const { trees } = await scratchStore()
    const { id } = await trees.create(yaml, facts, 'Ana')
    expect((await trees.get(id)).yaml).toBe(yaml)
  },
)

test('each save is a revision, and the list follows the latest', async () => {
  const { trees } = await scratchStore()
  const { id } = await trees.create('one', facts, 'Ana')
  const saved = await trees.save(id, 1, 'two', { ...facts, agents: 3 }, 'Bo')

  expect(await trees.get(id)).toEqual(saved)
  expect((await trees.get(id, 1)).yaml).toBe('one')
  expect(await trees.get(id, 3)).toBeUndefined()
  expect((await trees.revisions(id)).map(({ revision, savedBy }) => `${revision} ${savedBy}`)).toEqual([
    '2 Bo',
    '1 Ana',
  ])
  expect(await trees.list()).toEqual([
    { id, revision: 2, archived: false, savedAt: saved.savedAt, ...facts, agents: 3 },
  ])
})

test('trees and revisions come a page at a time, also when they were saved in the same millisecond', async () => {
  const { trees } = await scratchStore()
  vi.spyOn(Date, 'now').mockReturnValue(1_800_000_000_000)
  onTestFinished(() => vi.restoreAllMocks())
  const ids = []
  for (const yaml of 'abcd') ids.push((await trees.create(yaml, facts, 'Ana')).id)
  const [first, second, third] = ids.sort().reverse()
  for (const revision of [1, 2, 3]) await trees.save(first, revision, 'again', facts, 'Ana')
  await trees.setArchived(third, true)

  expect(await trees.list({ after: { time: Date.now(), id: first }, limit: 2 })).toMatchObject([
    { id: second, archived: false },
    { id: third, archived: true },
  ])
  const revisionsBefore = (time) => trees.revisions(first, { after: { time, id: first }, limit: 2 })
  expect(await revisionsBefore(4)).toMatchObject([{ revision: 3 }, { revision: 2 }])
  expect(await revisionsBefore(10 ** 14)).toMatchObject([{ revision: 4 }, { revision: 3 }])
})

test('of several saves on one revision, exactly one is kept', async () => {
  const { trees } = await scratchStore()
  const { id } = await trees.create('one', facts, 'Ana')
  const saves = await Promise.allSettled(['a', 'b', 'c', 'd'].map((yaml) => trees.save(id, 1, yaml, facts, 'Ana')))

  expect(saves.map((save) => save.reason?.code ?? 'kept').sort()).toEqual(['conflict', 'conflict', 'conflict', 'kept'])
  expect(await trees.get(id)).toEqual(saves.find((save) => save.value).value)
})

test('a removed tree takes its revisions with it', async () => {
  const { trees } = await scratchStore()
  const { id } = await trees.create('one', facts, 'Ana')
  expect([await trees.remove(id), await trees.remove(id)]).toEqual([true, false])
  expect(await trees.get(id)).toBeUndefined()
  expect(await trees.save(id, 1, 'two', facts, 'Ana')).toBeUndefined()
})
