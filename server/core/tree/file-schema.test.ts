import { readdirSync, readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { fileSchema } from './file-schema'

const fits = new Ajv({ strictTypes: false, allowMatchingProperties: true }).compile(fileSchema())

test('a limit is explained as the run’s on the tree, and as a brief’s on a node', () => {
  const costIs = (words) => ({
    properties: { limits: { properties: { cost: { description: expect.stringContaining(words) } } } },
  })
  expect(fileSchema()).toMatchObject({ ...costIs('a whole run'), definitions: { agent: costIs('one brief') } })
})

test('the published schema is the current one (npx vitest run file-schema -u rewrites it)', async () => {
  await expect(`${JSON.stringify(fileSchema(), null, 2)}\n`).toMatchFileSnapshot('../../../docs/tree.schema.json')
})

test.each(readdirSync('examples').filter((file) => file.endsWith('.yaml')))('%s fits', (file) => {
  fits(parse(readFileSync(`examples/${file}`, 'utf8')))
  expect(fits.errors).toBeNull()
})

test.each([
  ['agents: { a: , x-note: [1] }', true],
  ['{ limits: { cost: $2, tokens: 2M, time: 10m }, agents: [a] }', true],
  ['agents: { a: { tools: [shop/*, { use: shop/refund, approval: required }], checks: { judge: Polite. } } }', true],
  ['agents: { a: { maxTurn: 3 } }', false],
  ['agents: { a: { children: [b] } }', false],
  ['agents: { a: { model: small } }', false],
  ['supervisors: { s: { mode: bossy } }', false],
  ['limits: { cost: lots }', false],
])('%s: %s', (yaml, expected) => {
  expect(fits(parse(yaml))).toBe(expected)
})
