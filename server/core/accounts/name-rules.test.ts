import { expect, test } from 'vitest'
import { likenessOf, spellingOf } from './likeness'
import { personName, tokenName } from './name-rules'

// All made up. Look-alikes from another script are written as escapes, so that they can be seen.
const NAMES = [
  ...['Nguyễn O’Neil-Smith', 'ops_2.b', 'Søren Groß', 'Łukasz Yıldız', 'Þóra', 'Kaʻiulani', 'Ọláyẹmí', 'Ann Downer'],
  ...['Вера Ильина', 'Марʼяна', 'Ελένη', 'Արամ', 'ნინო', 'שיר', 'שירי', 'ג׳ורג׳', 'مُحَمَّد', 'علی\u200cرضا', 'ሰላም'],
  ...['कमल', 'कमला', 'প্রিয়া', 'தமிழ்', 'ශ්\u200dරියා', 'น้ำฝน', 'ကျော်', 'សុខា', 'བསྟན་འཛིན', 'ᏣᎳᎩ', 'ᐊᓇᓇ'],
  ...['王芳', '佐々木 ゆうこ', 'メアリー・スミス', 'かな', 'がな', '𠮷田', '김민준', '金민준', '阿依·买买提'],
]

test.each(NAMES)('%s is a name', (name) => {
  expect(personName.parse(name)).toBe(name.normalize('NFC'))
})

test('names that differ are told apart', () => {
  for (const keyOf of [likenessOf, spellingOf]) expect(new Set(NAMES.map(keyOf)).size).toBe(NAMES.length)
})

test('a name is tidied', () => {
  expect(personName.parse('  Jose\u0301 \u3000 Ruiz ')).toBe('José Ruiz')
})

test.each([
  ...['Owner', 'OWNER', 'owner2', 'the 0wner', 'TheOwner', 'the o.w.n.e.r', 'ovvner', 'ównér', 'øwner', 'ＯＷＮＥＲ'],
  ...['dead1ine', 'DEADLINE', '\u043e\u051d\u043f\u0435\u0433'],
])('%j passes for a reserved name', (name) => {
  expect(personName.safeParse(name).error.issues).toMatchObject([{ message: expect.stringContaining('“owner”') }])
})

test.each([
  ...['\u043ewner', 'An\u0430', 'Ana 王', 'かな민', 'ᴏᴡɴᴇʀ', '𝐀𝐧𝐚', 'ana (token ci)', '<b>', '...', 'ʼ', '', '1 אב'],
  ...['an\u200ba', 'an\u200da', 'ana\u202e', 'ana\0', 'ana\ud800', 'ana\ufe0f', '김\u3164', 'น\u0e49\u0e49'],
  ...['a\u0300\u0301\u0302\u0303', 'a'.repeat(41), `a${'\u0301\u0323'.repeat(30_000)}`],
])('name %# is refused', (name) => {
  expect(personName.safeParse(name).success).toBe(false)
})

test.each([
  ['Ana Ruiz', 'ana.ruiz'],
  ['Bill', 'BiII'],
  ['Tom', 'T0rn'],
  ['Zoë', 'Zoe'],
  ['Søren', 'Soren'],
  ['O’Neil', 'O\ua78cNeil'],
  ['Bepa', '\u0412\u0435\u0440\u0430'],
  ['Tom', '\u0422\u041e\u041c'],
  ['Bianka', '\u0392\u0399\u0391\u039d\u039a\u0391'],
  ['カ', '\u529b'],
  ['علی', 'عل\u200cی'],
])('%s and %s look alike', (one, other) => {
  expect(likenessOf(one)).toBe(likenessOf(other))
})

test.each([
  ['Вера', ' вера'],
  ['Νίκος', 'ΝΙΚΟΣ'],
  ['Groß', 'GROSS'],
  ['Yıldız', 'YILDIZ'],
  ['مُحَمَّد', 'محمد'],
  ['佐々木 ゆうこ', '佐々木ゆうこ'],
])('%s can sign in as %s', (one, other) => {
  expect(spellingOf(one)).toBe(spellingOf(other))
})

test('a token’s name may mix scripts, but cannot close its brackets', () => {
  expect(tokenName.parse('2nd ci сервер')).toBe('2nd ci сервер')
  expect(tokenName.safeParse('ci) and owner').success).toBe(false)
})
