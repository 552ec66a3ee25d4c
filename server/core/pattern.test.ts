import { expect, test } from 'vitest'
import { compilePattern, whyNoMatch } from './pattern'

const TEN_MEGABYTES = 10 * 1024 * 1024

const TEXTS = [
  '',
  'b',
  'ab',
  'Order 1042',
  'order 7\nsorry',
  'Sorry!',
  'a@b.co',
  '.a@b.co',
  'a..b@c.co',
  '$12',
  '検索',
  '😀',
  '\u00a0',
]

// biome-ignore format: short patterns read best side by side
test.each([
  '\\d{4}', '^Order \\d+$', '^$', 'a|b', '^a|b', '^\\s$', '^.$', '^\\p{L}+$', '\\u691c', '(?<number>\\d+)', '(?<=\\$)\\d+',
  '(?<!a)b', '\\bsorry\\b', '^[^]+$', '^(?=.*\\d)(?=.*O)', '^(?![(|)]|a)(a|b)', '^(?!\\.)(?!.*\\.\\.)[\\w.]+@\\w+\\.\\w{2,}$',
])('%s matches what it does in JavaScript', (source) => {
  const native = new RegExp(source, 'u')
  expect(TEXTS.filter(compilePattern(source).test)).toEqual(TEXTS.filter((text) => native.test(text)))
})

test('flags go at the start, and reach a lookahead too', () => {
  expect(TEXTS.filter(compilePattern('(?i)^order').test)).toEqual(['Order 1042', 'order 7\nsorry'])
  expect(TEXTS.filter(compilePattern('(?m)^sorry$').test)).toEqual(['order 7\nsorry'])
  const avoidsSorry = compilePattern('(?is)^(?!.*sorry)')
  expect(TEXTS.filter((text) => !avoidsSorry.test(text))).toEqual(['order 7\nsorry', 'Sorry!'])
})

test.each([
  ['(unclosed', /missing closing \).*put \\ before it/],
  ['*bold*', /put \\ before it/],
  ['(a)\\1', /no backreferences/],
  ['a(?=b)', /lookaheads only directly after a leading \^/],
  ['^(?=a)b|c', /lookaheads only/],
  ['^(?=a)?b', /lookaheads only/],
  ['(?m)^(?!a)', /lookaheads only/],
  ['^.{0,2000}$', /at most 1000/],
  ['\\p{Script=Greek}', /as in \\p\{Greek\}/],
  ['a{1000}'.repeat(30), /too large.*smaller counts/],
  ['a'.repeat(10_001), /over 10000 characters/],
])('refuses pattern %#, and says what to do', (source, message) => {
  expect(() => compilePattern(source)).toThrow(expect.objectContaining({ code: 'bad-input' }))
  expect(() => compilePattern(source)).toThrow(message)
})

test('a result that fails is told the pattern', () => {
  expect(whyNoMatch('^\\d+$', '1042')).toBeUndefined()
  expect(whyNoMatch('^\\d+$', 'none')).toBe('The result, of 4 characters, must match the pattern ^\\d+$')
})

test.each(['^(a+)+$', '^(a|aa)+$', '^(\\w+\\s?)*$', '^(?=(a*)*$)'])(
  '%s, which backtracks for ever, ends on 10 MB',
  (source) => {
    expect(whyNoMatch(source, `${'a'.repeat(TEN_MEGABYTES - 1)}!`)).toMatch(/must match/)
  },
)

test('a large pattern on a large result fails it without trying, and gives the length that would do', () => {
  expect(whyNoMatch('a[ab]{1000}c', 'ab'.repeat(TEN_MEGABYTES / 2))).toMatch(/too long.*under 498007 characters/)
})
