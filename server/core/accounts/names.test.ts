import { expect, test } from 'vitest'
import { likenessOf, personName, tokenName } from './names'

test.each([
  ['  Ana   Ruiz ', 'Ana Ruiz'],
  ['Jose\u0301', 'José'],
  ['Nguyễn O’Neil-Smith', 'Nguyễn O’Neil-Smith'],
  ['ops_2.b', 'ops_2.b'],
])('%s is a name', (given, kept) => {
  expect(personName.parse(given)).toBe(kept)
})

test.each([
  'Owner',
  '0wner',
  'the o.w.n.e.r',
  'ovvner',
  'ównér',
  '\u043ewner',
  'ＯＷＮＥＲ',
  'dead1ine',
  'ana (token ci)',
  'an\u200ba',
  'ana\u202e',
  'ana\0',
  '<b>',
  '...',
  '',
  'a'.repeat(41),
])('%j is not', (name) => {
  expect(personName.safeParse(name).success).toBe(false)
})

test.each([
  ['Ana Ruiz', 'ana.ruiz'],
  ['Bill', 'BiII'],
  ['Tom', 'T0rn'],
  ['Zoë', 'Zoe'],
])('%s and %s look alike', (one, other) => {
  expect(likenessOf(one)).toBe(likenessOf(other))
  expect(likenessOf(one)).not.toBe(likenessOf(`${other}a`))
})

test('a token’s name cannot close its brackets', () => {
  expect(tokenName.safeParse('ci) and owner').success).toBe(false)
})
