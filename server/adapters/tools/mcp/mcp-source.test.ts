import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { isRunning } from '@/server/testing/is-running'
import { awkwardOverHttp, awkwardOverStdio, listenOnLoopback } from '@/server/testing/mcp/scratch-mcp'
import { scratchTools } from '@/server/testing/scratch-tools'

async function connect(start, more = {}) {
  const server = await start()
  return { ...server, ...(await scratchTools({ shop: { ...server.settings, ...more } })) }
}
const because = (type, cause) => ({ type, reason: expect.stringContaining(cause) })
const done = { type: 'returned', output: 'write is done.' }

describe.each([
  ['stdio', awkwardOverStdio],
  ['HTTP', awkwardOverHttp],
])('over %s', (_, start) => {
  test('every page is listed, bad tools spoil nothing, and a change is seen', async () => {
    const { tools, call } = await connect(start)
    const listed = await tools.describe('shop')
    expect(listed).toHaveLength(14)
    expect(listed[0]).toMatchObject({ name: 'write', description: 'Uses nothing' })
    expect(listed.slice(-3)).toMatchObject([
      { name: 'orders.v2/find' },
      { name: 'no_schema', description: '', inputSchema: { type: 'object' } },
      { name: 'bad_schema' },
    ])
    await call('shop/grow')
    expect((await tools.describe('shop')).at(-1).name).toBe('grown')
  })

  test('a write that ends in an internal error may have acted', async () => {
    const { call } = await connect(start)
    expect(await call('shop/throw')).toEqual(because('lost', 'It broke on nothing'))
  })

  test('what the server answers is returned, errors too', async () => {
    const { call } = await connect(start, { readOnly: ['throw'] })
    expect(await call('shop/refuse')).toEqual({ type: 'returned', output: 'Not for nothing', isError: true })
    expect(await call('shop/throw')).toEqual({ type: 'returned', output: 'It broke on nothing', isError: true })
    expect(await call('shop/structured')).toEqual({ type: 'returned', output: '{"cents":5}' })
  })

  test('a call that the server dies in is lost and is not sent again, and the next call works', async () => {
    const { call, ledger, listed } = await connect(start)
    expect(await call('shop/die')).toMatchObject(because('lost', 'The MCP server "shop"'))
    expect(listed('shop').health.status).toBe('failing')
    expect(await call('shop/write')).toEqual(done)
    expect(listed('shop').health.status).toBe('ok')
    expect(ledger().filter((line) => line !== 'start')).toEqual(['die', 'write'])
  })

  test('a message too large to read is lost, and the next call works', async () => {
    const { call } = await connect(start)
    expect(await call('shop/huge', { length: 65_000_000 })).toMatchObject(because('lost', 'over 64 MB'))
    expect(await call('shop/write')).toEqual(done)
  })
})

describe('a process', () => {
  test('is shared, and its death loses every call in it', async () => {
    const { call, ledger } = await connect(awkwardOverStdio)
    const lost = because('lost', 'exited with code 3. It last wrote:\nSigned in')
    expect(await Promise.all([call('shop/hang'), call('shop/hang'), call('shop/die')])).toEqual([lost, lost, lost])
    expect(ledger()).toEqual(['start', 'hang', 'hang', 'die'])
  })

  test('that has hung is replaced', async () => {
    const { call } = await connect(awkwardOverStdio)
    const { output: pid } = await call('shop/pid')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
    onTestFinished(() => vi.useRealTimers())
    await call('shop/freeze', {}, AbortSignal.timeout(200))
    await vi.advanceTimersByTimeAsync(20_000)
    vi.useRealTimers()
    await expect.poll(() => isRunning(pid)).toBe(false)
    expect(await call('shop/write')).toEqual(done)
  })

  test.each([
    [{ command: 'no-such-program' }, 'no-such-program was not found'],
    [{ command: 'npx -y some-server' }, 'the rest as args'],
    [{ cwd: 'no-such-folder' }, 'no-such-folder does not exist'],
    [{ args: ['-e', 'console.error("Set a key."); process.exit(2)'] }, 'code 2. It last wrote:\nSet a key.'],
  ])('with %j does not start, so nothing is sent', async (more, cause) => {
    const { call, tools } = await connect(awkwardOverStdio, more)
    expect(await call('shop/write')).toEqual(because('unsent', cause))
    await expect(tools.describe('shop')).rejects.toThrow(cause)
  })

  test('that is still starting is stopped by close', async () => {
    const { settings, ledger } = awkwardOverStdio()
    const mute = 'fs.writeFileSync(process.argv[1], process.pid + "\\n"); setInterval(() => {}, 1000)'
    const { call, tools } = await scratchTools({ shop: { ...settings, args: ['-e', mute, settings.args[1]] } })
    const calling = call('shop/write')
    await expect.poll(ledger).toHaveLength(1)
    await tools.close()
    expect(isRunning(ledger()[0])).toBe(false)
    expect(await calling).toMatchObject({ type: 'unsent' })
  })
})

describe('an address', () => {
  test('gets its headers with every request', async () => {
    const { call, requests } = await connect(awkwardOverHttp, { headers: { 'X-Shop': 'north' } })
    await call('shop/write')
    expect(new Set(requests.map(({ headers }) => headers['x-shop']))).toEqual(new Set(['north']))
  })

  test('that has forgotten the session gets each call once, in a new one', async () => {
    const { call, control, ledger, tools } = await connect(awkwardOverHttp)
    await tools.describe('shop')
    control.session = 'second'
    expect(await Promise.all([call('shop/write'), call('shop/write')])).toEqual([done, done])
    expect(ledger()).toEqual(['write', 'write'])
    control.session = 'third'
    expect(await tools.describe('shop')).toHaveLength(14)
  })

  test('is hung up on when a call is stopped', async () => {
    const { call, ledger, requests } = await connect(awkwardOverHttp)
    const stop = new AbortController()
    const calling = call('shop/hang', {}, stop.signal)
    await expect.poll(ledger).toEqual(['hang'])
    const sockets = requests.map(({ socket }) => socket)
    stop.abort()
    expect(await calling).toMatchObject({ type: 'lost' })
    await expect.poll(() => sockets.some(({ destroyed }) => destroyed)).toBe(true)
  })

  test('where nothing listens is never sent to', async () => {
    const { call, close } = await connect(awkwardOverHttp)
    close()
    expect(await call('shop/write')).toEqual(because('unsent', 'cannot be reached at 127.0.0.1'))
  })

  const status = (code, headers) => (response) => response.writeHead(code, headers).end('<p>No.</p>')
  test.each([
    ['a 401', status(401), 'unsent', 'Check the key'],
    ['a 500', status(500), 'lost', '500'],
    ['a web page', status(200, { 'content-type': 'text/html' }), 'lost', 'other than MCP'],
    ['broken JSON', status(200, { 'content-type': 'application/json' }), 'lost', 'other than MCP'],
    ['an empty stream', status(200, { 'content-type': 'text/event-stream' }), 'lost', 'broke off'],
    ['a broken socket', (response) => response.destroy(), 'lost', 'shop'],
  ])('that answers a call with %s has left it unsent only if that is certain', async (_, intercept, type, cause) => {
    const { call, control } = await connect(awkwardOverHttp)
    control.intercept = vi.fn(intercept)
    expect(await call('shop/write')).toEqual(because(type, cause))
    expect(control.intercept).toHaveBeenCalledOnce()
  })

  test.each([
    [429, 'unsent'],
    [504, 'lost'],
  ])('that answers %i is busy for as long as it says, also to the next session', async (code, type) => {
    const { call, control } = await connect(awkwardOverHttp)
    control.intercept = status(code, { 'retry-after': '7' })
    expect(await call('shop/write')).toEqual({ ...because(type, String(code)), retryAfter: 7000 })
    expect(await call('shop/write')).toMatchObject({ retryAfter: 7000 })
  })

  test.each([301, 302, 303, 307, 308])('is not left for another host by a %i', async (code) => {
    const reached = vi.fn((_, response) => response.end())
    const { url: location } = await listenOnLoopback(reached)
    const { call, control } = await connect(awkwardOverHttp, { headers: { 'X-Key': 'sk-planted-0123' } })
    control.intercept = status(code, { location })
    expect((await call('shop/write')).reason).toContain('redirects elsewhere')
    expect(reached).not.toHaveBeenCalled()
  })
})
