import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { expect, test } from 'vitest'
import { yamlUnder } from '@/server/testing/docs/read-examples'
import { scratchApi } from '@/server/testing/scratch-api'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { scratchServer } from '@/server/testing/scratch-server'

const examples = ['`http`', '`sql`', '`command`']
  .flatMap((type) => yamlUnder('tools.md', type))
  .map((yaml) => yaml.replace('tools:\n', ''))

test('the examples in the manual work as they stand, through a real server', async () => {
  const api = await scratchApi((response, { url, headers }) => response.end(`${url} ${headers.authorization}`))
  const folder = scratchFolder()
  const config = join(folder, 'treeline.config.yaml')
  writeFileSync(config, `tools:\n${examples.join('')}`.replace('https://shop.example', api.url))
  const sales = new DatabaseSync(join(folder, 'sales.db'))
  sales.exec('CREATE TABLE sales AS SELECT 5 AS cents')
  sales.close()
  mkdirSync(join(folder, 'project'))
  execFileSync('git', ['init', '--quiet'], { cwd: join(folder, 'project') })

  const env = { SHOP_KEY: 'planted-shop-key', WAREHOUSE_PASSWORD: 'planted-password' }
  const server = await scratchServer({ flags: ['--config', config], env })
  const output = async (name, tool, args, confirm = false) =>
    (await server.api.tools.try.mutate({ name, tool, args, confirm })).outcome.output

  expect(await output('shop', 'get_order', { id: '7' })).toBe('/v1/orders/7?expand=items Bearer ********')
  await output('shop', 'refund', { id: 7, cents: 5 }, true)
  expect(api.requests[1]).toMatchObject({ body: '{"cents":5}', headers: { authorization: 'Bearer planted-shop-key' } })
  expect(await output('sales', 'query', { sql: 'SELECT * FROM sales' })).toBe('{"columns":["cents"],"rows":[[5]]}')
  await output('repo', 'apply', { patch: '--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1 @@\n+Hello\n' }, true)
  expect(readFileSync(join(folder, 'project', 'new.txt'), 'utf8')).toBe('Hello\n')
  expect(JSON.stringify(await server.api.tools.list.query())).not.toContain('planted')
})

test('a read-only command that passes its time limit is an error, and a write is in doubt', async () => {
  const slow = { command: 'sleep', args: ['600'] }
  const programs = { type: 'command', timeout: '100ms', readOnly: ['read'], commands: { read: slow, write: slow } }
  const { api } = await scratchServer({ config: { tools: { programs } } })
  const outcomeOf = async (tool) =>
    (await api.tools.try.mutate({ name: 'programs', tool, args: {}, confirm: true })).outcome
  expect(await outcomeOf('read')).toMatchObject({ type: 'returned', isError: true })
  expect((await outcomeOf('write')).type).toBe('lost')
})
