import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { connectAdapter } from '@/server/testing/model-server/connect-adapter'
import { useFakeTimeouts } from '@/server/testing/model-server/fake-timeouts'

async function startRefusingProxy() {
  const tunnels = []
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url)
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close())
  return { tunnels, url: `http://127.0.0.1:${proxy.address().port}` }
}

async function connectToBareServer() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const { reply } = await connectAdapter(() => '', { baseUrl: `http://127.0.0.1:${server.address().port}/v1` })
  return { server, reply }
}

const event = (choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`

test.each([true, false])('reuses its connections, stream %s', async (stream) => {
  const { server, reply } = await connectAdapter(() => 'Hi', { stream })
  let connections = 0
  server.http.on('connection', () => connections++)
  for (let call = 0; call < 10; call++) await reply()
  expect(connections).toBeLessThanOrEqual(2)
})

test('a reply may take longer than the timeout, so long as it keeps coming', async () => {
  const { server, reply } = await connectToBareServer()
  const advance = useFakeTimeouts()
  const heard = new EventEmitter()
  const outcome = reply({ timeout: 1000 }, { onText: () => heard.emit('text') })
  const [, response] = await once(server, 'request')
  for (const content of 'slow') {
    advance(900)
    response.write(event({ delta: { content } }))
    await once(heard, 'text')
  }
  response.end(event({ finish_reason: 'stop' }))
  expect((await outcome).content).toEqual([{ type: 'text', text: 'slow' }])
})

test('a character may be split between two reads', async () => {
  const { server, reply } = await connectToBareServer()
  const heard = new EventEmitter()
  const outcome = reply({}, { onText: () => heard.emit('text') })
  const [, response] = await once(server, 'request')
  const bytes = Buffer.from(event({ delta: { content: 'a ' } }) + event({ delta: { content: '🌳' } }))
  const middle = bytes.indexOf('🌳') + 2
  response.write(bytes.subarray(0, middle))
  await once(heard, 'text')
  response.write(bytes.subarray(middle))
  response.end(event({ finish_reason: 'stop' }))
  expect((await outcome).content).toEqual([{ type: 'text', text: 'a 🌳' }])
})

test('follows no redirect', async () => {
  const elsewhere = await connectAdapter(() => 'Hi')
  const location = `${elsewhere.server.baseUrl()}/chat/completions`
  const { fault } = await connectAdapter(() => ({ fault: { status: 307, headers: { location } } }))
  expect(await fault()).toEqual({ kind: 'refused', message: expect.stringContaining(location) })
  expect(elsewhere.server.calls).toEqual([])
})

test('goes through HTTPS_PROXY', async () => {
  const { tunnels, url } = await startRefusingProxy()
  const { fault } = await connectAdapter(() => 'Hi', {
    baseUrl: 'https://models.invalid/v1',
    env: { HTTPS_PROXY: url },
  })
  expect((await fault()).kind).toBe('unreachable')
  expect(tunnels).toEqual(['models.invalid:443'])
})

test('reaches this machine without the proxy', async () => {
  const { tunnels, url } = await startRefusingProxy()
  const { reply } = await connectAdapter(() => 'Hi', { env: { HTTP_PROXY: url } })
  await reply()
  expect(tunnels).toEqual([])
})

test('names a proxy variable that is not an address', async () => {
  const { fault } = await connectAdapter(() => 'Hi', { env: { HTTPS_PROXY: 'not an address' } })
  expect(await fault()).toEqual({ kind: 'refused', message: expect.stringContaining('HTTPS_PROXY') })
})
