import fc from 'fast-check'
import { expect, test } from 'vitest'
import { changesBetween } from './text-changes'

const without = (pieces, left) => pieces.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('')

function expectBothTexts(before, after) {
  const pieces = changesBetween(before, after)
  expect([without(pieces, 'added'), without(pieces, 'removed')]).toEqual([before, after])
  return pieces
}

test('the pieces spell both texts exactly', () => {
  const unit = fc.constantFrom('a', 'bb', ' ', ' ', '\n', '\r\n', '😀', '雨', 'long '.repeat(70))
  fc.assert(
    fc.property(fc.string({ unit }), fc.string({ unit }), (before, after) => void expectBothTexts(before, after)),
    { seed: 1, numRuns: 300 },
  )
})

test('a changed phrase is one change, and what is far from it is folded', () => {
  const ending = ' and so on'.repeat(50)
  const pieces = expectBothTexts(`It is very cold${ending}`, `It is quite warm${ending}`)
  expect(pieces.slice(0, 3).map(({ text }) => text)).toEqual(['It is ', 'very cold', 'quite warm'])
  expect(pieces.map(({ kind }) => kind)).toContain('folded')
})

test('texts with too many changes to compare are shown as one replacement', () => {
  const lines = (word) => Array.from({ length: 5000 }, (_, index) => `${word}${index}`).join('\n')
  expect(expectBothTexts(lines('old'), lines('new')).map(({ kind }) => kind)).toEqual(['removed', 'added'])
})

test('the lines round a change that is too large to compare are not marked', () => {
  const pasted = 'line\n'.repeat(5000)
  expect(expectBothTexts('start\nold\nend', `start\n${pasted}end`)).toEqual([
    { kind: 'same', text: 'start\n' },
    { kind: 'removed', text: 'old\n' },
    { kind: 'added', text: pasted },
    { kind: 'same', text: 'end' },
  ])
  expect(expectBothTexts('line\nline\n', pasted).map(({ kind }) => kind)).toEqual(['same', 'added'])
})
