import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Ranking } from './ranking'

const ITEMS = Array.from({ length: 8 }, (_, id) => ({ id }))

test('it is in order of rank, then of id, after any changes', () => {
  const change = fc.tuple(fc.constantFrom(...ITEMS), fc.option(fc.integer({ min: -2, max: 2 }), { nil: undefined }))
  fc.assert(
    fc.property(fc.array(change, { size: 'medium' }), (changes) => {
      const ranking = new Ranking()
      for (const [item, rank] of changes) ranking.set(item, rank)
      const expected = Array.from(new Map(changes), ([item, rank]) => ({ item, rank }))
        .filter(({ rank }) => rank !== undefined)
        .sort((a, b) => a.rank - b.rank || a.item.id - b.item.id)
      expect([...ranking]).toEqual(expected)
    }),
    { seed: 1 },
  )
})

test('a walk meets what is added ahead of it, and not what is taken out or added behind it', () => {
  const ranking = new Ranking()
  for (const id of [1, 2, 3, 5]) ranking.set(ITEMS[id], 0)
  const met = []
  for (const { item } of ranking) {
    met.push(item.id)
    if (item.id !== 2) continue
    for (const id of [2, 3]) ranking.delete(ITEMS[id])
    for (const id of [0, 4]) ranking.set(ITEMS[id], 0)
  }
  expect(met).toEqual([1, 2, 4, 5])
})
