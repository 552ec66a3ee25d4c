import { EventEmitter, once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HIDDEN } from '@/server/core/connections/tool-keys'
import { compileSchema } from '@/server/core/json-schema'
import { awkwardOverHttp, awkwardOverStdio } from '@/server/testing/mcp/scratch-mcp'
import { scratchTools } from '@/server/testing/scratch-tools'

const key = 'sk-planted-0123456789'
const asks = { effect: 'write', autoApprove: false }
const reads = { effect: 'read', autoApprove: true }
const small = { properties: { id: { type: 'number', maximum: 2000 } }, required: ['id'] }
const nowhere = { type: 'mcp', command: 'no-such-program' }

describe('policies', () => {
  test('come from the file, which then has the only word', async () => {
    const rules = { readOnly: ['get'], autoApprove: ['note', 'refund', { tool: 'refund', when: small }] }
    const { tools, listed, configFile } = await scratchTools({ shop: { ...nowhere, ...rules, idempotent: ['set'] } })
    expect(['get', 'note', 'refund', 'set', 'other'].map((tool) => tools.policyOf(`shop/${tool}`))).toEqual([
      reads,
      { effect: 'write', autoApprove: true },
      { effect: 'write', autoApprove: small },
      { effect: 'idempotent', autoApprove: false },
      asks,
    ])
    expect(tools.policyOf('elsewhere/get')).toEqual(asks)
    expect(listed('shop').policyLock).toContain(configFile)
    await expect(tools.setPolicy('shop', 'other', reads)).rejects.toMatchObject({ code: 'conflict' })
  })

  test('approve a call that fits any of its conditions', async () => {
    const large = { $defs: { large: { minimum: 9000 } }, properties: { id: { $ref: '#/$defs/large' } } }
    const autoApprove = [small, large].map((when) => ({ tool: 'orders.v2/find', when }))
    const { tools } = await scratchTools({ shop: { ...awkwardOverStdio().settings, autoApprove } })
    await tools.describe('shop')
    const check = compileSchema(tools.policyOf('shop/orders.v2/find').autoApprove)
    expect([1, 5000, 9999].map((id) => check({ id }).length === 0)).toEqual([true, false, true])
  })

  test('from Settings outlast a restart and a new key, but not another program or a word from the file', async () => {
    const { tools, reopen } = await scratchTools({ shop: nowhere })
    await Promise.all([tools.setPolicy('shop', 'get', reads), tools.setPolicy('shop', 'note', reads)])
    await tools.setPolicy('shop', 'note', { effect: 'idempotent', autoApprove: small })

    const again = await reopen({ shop: { ...nowhere, env: { TOKEN: key } } })
    expect(again.tools.policyOf('shop/get')).toEqual(reads)
    expect(again.tools.policyOf('shop/note')).toEqual({ effect: 'idempotent', autoApprove: small })
    const moved = await reopen({ shop: { ...nowhere, args: ['--live'] } })
    expect(moved.tools.policyOf('shop/get')).toEqual(asks)
    expect(moved.listed('shop').warnings).toEqual([expect.stringContaining('needs approval again')])
    expect((await reopen({ shop: { ...nowhere, readOnly: [] } })).tools.policyOf('shop/get')).toEqual(asks)
  })

  test('that name no real tool or argument are pointed out, and approve nothing', async () => {
    const autoApprove = [{ tool: 'orders.v2/find', when: { properties: { ids: { maximum: 5 } }, required: [] } }]
    const { tools } = await scratchTools({ shop: { ...awkwardOverStdio().settings, readOnly: ['tel'], autoApprove } })
    const asRecorded = (argument: string) => tools.policyOf('shop/orders.v2/find', { properties: { [argument]: {} } })
    expect([asRecorded('id'), asRecorded('ids').autoApprove]).toMatchObject([asks, autoApprove[0].when])
    expect((await tools.check('shop')).warnings).toEqual([
      'A policy names tel, but it has no such tool. Did you mean "tell"?',
      'The condition on orders.v2/find tests ids, which it does not take. Until that is mended, every call needs approval.',
    ])
    expect(tools.policyOf('shop/orders.v2/find')).toEqual(asks)
  })
})

describe('a connection from Settings', () => {
  async function saved() {
    const server = await awkwardOverHttp()
    const scratch = await scratchTools({ fixed: nowhere })
    const url = `${server.settings.url}?team=7&api_key=${key}-query`
    await scratch.tools.save({ name: 'shop', type: 'mcp', url, headers: { Authorization: `Bearer ${key}` } })
    return { ...server, ...scratch, draft: scratch.listed('shop').draft }
  }

  test('keeps its secrets through an edit and a restart, and neither shows nor stores them', async () => {
    const { tools, draft, reopen, requests, dataDir } = await saved()
    expect(draft).toMatchObject({ url: expect.stringContaining(`team=7&api_key=${HIDDEN}`) })
    await tools.setPolicy('shop', 'tell', reads)
    await tools.save({ ...draft, headers: { ...draft.headers, 'X-More': 'yes' } })
    expect(requests).toEqual([])

    const again = await reopen()
    expect(await again.call('shop/tell')).toEqual({ type: 'returned', output: `Bearer ${HIDDEN}` })
    expect(requests[0].url).toBe(`/mcp?team=7&api_key=${key}-query`)
    expect(requests[0].headers).toMatchObject({ authorization: `Bearer ${key}`, 'x-more': 'yes' })
    expect(again.tools.policyOf('shop/tell')).toEqual(reads)
    expect(JSON.stringify(await again.tools.check('shop'))).not.toContain(key)
    for (const file of readdirSync(dataDir)) expect(readFileSync(join(dataDir, file), 'latin1')).not.toContain(key)
  })

  test('takes neither its secrets nor its marks to another address or name', async () => {
    const { tools, draft } = await saved()
    const other = await awkwardOverHttp()
    await tools.setPolicy('shop', 'tell', reads)
    for (const change of [other.settings, { name: 'copy' }, { url: draft.url.replace('team=7', 'team=8') }]) {
      await expect(tools.save({ ...draft, ...change })).rejects.toThrow('Type it again')
    }
    await expect(tools.save({ ...draft, headers: { 'X-Key': HIDDEN } })).rejects.toThrow('whole value')
    await tools.save({ name: 'shop', ...other.settings })
    expect(tools.policyOf('shop/tell')).toEqual(asks)
  })

  test('sends nothing if its secrets cannot be decrypted', async () => {
    const { reopen, dataDir, requests } = await saved()
    rmSync(join(dataDir, 'secrets.key'))
    const { call, listed } = await reopen()
    expect(listed('shop').health.problem).toContain('cannot be decrypted')
    expect(await call('shop/write')).toMatchObject({ type: 'unsent' })
    expect(requests).toEqual([])
  })

  test('is removed with its marks, once its calls have ended', async () => {
    const { tools, call, control, settings, reopen } = await saved()
    await tools.setPolicy('shop', 'write', reads)
    const held = new Promise((resolve) => {
      control.intercept = resolve
    })
    const calling = call('shop/write')
    const response = await held
    await tools.remove('shop')
    const reply = { jsonrpc: '2.0', id: 1, result: { content: [{ type: 'text', text: 'Paid' }] } }
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))

    expect(await calling).toEqual({ type: 'returned', output: 'Paid' })
    expect(await call('shop/write')).toMatchObject({ type: 'unsent' })
    expect(await (await reopen()).tools.describe('shop')).toBeUndefined()
    expect(await settings.get('tools')).not.toContain('shop')
  })

  test('cannot take the place of one in the file', async () => {
    const { tools, draft } = await saved()
    await expect(tools.save({ ...draft, name: 'fixed' })).rejects.toMatchObject({ code: 'conflict' })
    await expect(tools.remove('fixed')).rejects.toMatchObject({ code: 'conflict' })
  })
})

test('trying a write takes a confirmation and arguments that fit', async () => {
  const { settings, ledger } = awkwardOverStdio()
  const { tools } = await scratchTools({ shop: { ...settings, readOnly: ['orders.v2/find'] } })
  const trying = (tool, more) => tools.try({ name: 'shop', tool, args: {}, ...more })
  await expect(trying('write')).rejects.toThrow('Confirm it')
  await expect(trying('wirte', { confirm: true })).rejects.toThrow('Did you mean "write"?')
  await expect(trying('orders.v2/find', { args: { id: 'x' } })).rejects.toThrow('do not fit')
  expect((await trying('write', { confirm: true })).outcome.output).toBe('write is done.')
  expect(ledger()).toEqual(['start', 'write'])
})

test('a connection that a check cannot reach is not called healthy by one', async () => {
  const { tools, call } = await scratchTools({
    job: { type: 'command', commands: { run: { command: 'no-such-one' } } },
  })
  expect(await tools.check('job')).toMatchObject({ needsTrial: true, health: { status: 'unchecked' } })
  await call('job/run')
  expect((await tools.check('job')).health.problem).toContain('was not found')
})

test('a reset waits for calls under way, and calls wait for it', async () => {
  const steps = []
  const gate = new EventEmitter()
  const open = (folder) => ({
    async call(tool) {
      steps.push(`${tool} finds ${existsSync(folder) ? 'data' : 'none'}`)
      mkdirSync(folder, { recursive: true })
      if (tool === 'slow') await once(gate, 'open')
      return { type: 'returned', output: String(existsSync(folder)) }
    },
    close: async () => void steps.push('closed'),
  })
  const { tools, call } = await scratchTools({}, { samples: [{ name: 'sample-a', summary: '', rules: {}, open }] })
  const slow = call('sample-a/slow')
  const rest = [tools.resetSamples(), call('sample-a/next')]
  await expect.poll(() => steps).toHaveLength(1)
  gate.emit('open')
  await Promise.all(rest)
  expect((await slow).output).toBe('true')
  expect(steps).toEqual(['slow finds none', 'closed', 'next finds none'])
  expect([tools.isSample('sample-a'), tools.isSample('sample-b')]).toEqual([true, false])
})
