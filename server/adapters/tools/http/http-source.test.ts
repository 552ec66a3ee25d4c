import { once } from 'node:events'
import { Readable } from 'node:stream'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compileSchema } from '@/server/core/json-schema'
import { freePort } from '@/server/testing/free-port'
import { scratchApi } from '@/server/testing/scratch-api'
import { problemsIn, scratchSource } from '@/server/testing/scratch-source'
import { MAX_OUTPUT_LENGTH } from '../tool-source'

const any = (...names) => ({ properties: Object.fromEntries(names.map((name) => [name, {}])), required: ['id'] })
const endpoints = {
  get: { path: '/orders/{id}' },
  find: { path: '/orders', query: { shop: 'one', q: 'is:open {words}' }, schema: { properties: { words: {} } } },
  refund: {
    method: 'POST',
    path: '/orders/{id}/refunds',
    headers: { 'If-Match': '"{version}"' },
    schema: any('id', 'version', 'cents', 'tags'),
  },
  note: { method: 'PUT', path: '/notes/{id}', send: 'form', schema: any('id', 'text', 'tags') },
}

async function connect(answer = (response) => response.end('Done'), settings = {}) {
  const api = await scratchApi(answer)
  const headers = { Authorization: 'Bearer made-up-key' }
  return { ...api, ...scratchSource({ type: 'http', url: `${api.url}/v1/?v=2`, headers, endpoints, ...settings }) }
}

const containing = (text) => expect.stringContaining(text)

describe('a request', () => {
  test('has arguments where their placeholders are, the rest in its body, and the key of the call', async () => {
    const { call, requests } = await connect()
    const outcome = await call('refund', { id: 7, version: 'a1', cents: 500, tags: ['Zoë'] })
    expect(outcome).toEqual({ type: 'returned', output: 'Done' })
    expect(requests).toMatchObject([
      {
        method: 'POST',
        url: '/v1/orders/7/refunds?v=2',
        headers: {
          authorization: 'Bearer made-up-key',
          'content-type': 'application/json',
          'idempotency-key': 'key-1',
          'if-match': '"a1"',
        },
        body: '{"cents":500,"tags":["Zoë"]}',
      },
    ])
  })

  test('can be a form or a query, in which a list repeats its name and what was not given is left out', async () => {
    const { call, requests } = await connect()
    await call('note', { id: 1, text: 'a&b=c', tags: ['x', 'y'] })
    await call('find', { words: 'c++', status: ['new', 'paid'], page: null })
    await call('find', {})
    await call('refund', { id: 1 })
    expect(requests.map(({ url, body }) => [url, body])).toEqual([
      ['/v1/notes/1?v=2', 'text=a%26b%3Dc&tags=x&tags=y'],
      ['/v1/orders?v=2&shop=one&q=is%3Aopen%20c%2B%2B&status=new&status=paid', ''],
      ['/v1/orders?v=2&shop=one', ''],
      ['/v1/orders/1/refunds?v=2', '{}'],
    ])
    expect(requests[3].headers).not.toHaveProperty('if-match')
  })

  test('takes no argument that its schema does not name, and is not sent by listing', async () => {
    const { source, requests } = await connect()
    const [get] = await source.list()
    const fits = (args) => compileSchema(get.inputSchema)(args).length === 0
    expect([{ id: 'a' }, {}, { id: 'a', admin: true }].map(fits)).toEqual([true, false, false])
    expect(requests).toEqual([])
  })

  test('keeps any text as one part of the path, or one value of the query, or refuses it', async () => {
    const { call, requests } = await connect()
    const piece = fc.constantFrom(...'a./\\?#&=@:;%+ é\r\n\0', '..', '%2e', '%2F', '{id}', '$&', '😀')
    const property = fc.asyncProperty(fc.string({ unit: piece, maxLength: 5 }), async (text) => {
      await call('find', { words: text })
      const query = new URLSearchParams(requests.pop().url.split('?')[1])
      expect([...query.values()]).toEqual(['2', 'one', `is:open ${text}`])

      const { isError } = await call('get', { id: text })
      expect(requests).toHaveLength(isError ? 0 : 1)
      if (isError) return
      const [, id] = /^\/v1\/orders\/([^/?#]+)\?v=2$/.exec(requests.pop().url)
      expect(decodeURIComponent(id)).toBe(text)
    })
    await fc.assert(property, { seed: 1, numRuns: 150, examples: [['a/b?c#d'], ['%2e%2e']] })
  })

  test.for([
    ['get', { id: '..' }, 'part of a path'],
    ['get', { id: '.' }, 'part of a path'],
    ['get', { id: '' }, 'part of a path'],
    ['get', { id: null }, 'part of a path'],
    ['get', { id: 'a/../../users' }, 'part of a path'],
    ['refund', { id: 1, version: 'a\r\nX-Other: b' }, 'one line'],
    ['find', { shop: 'two' }, 'is fixed'],
    ['find', { v: '1' }, 'is fixed'],
  ])('to %s with %j is refused, and not sent', async ([tool, args, reason]) => {
    const { call, requests } = await connect()
    expect(await call(tool, args)).toEqual({ type: 'returned', isError: true, output: containing(reason) })
    expect(requests).toEqual([])
  })
})

describe('a redirect', () => {
  test.for([301, 302, 303, 307, 308])('with %i to another origin is reported, and not followed', async (status) => {
    const other = await scratchApi((response) => response.end())
    const { call } = await connect((response) => response.writeHead(status, { location: other.url }).end())
    expect((await call('get', { id: 1 })).output).toContain('not followed')
    expect((await call('refund', { id: 1 })).output).toContain('not followed')
    expect(other.requests).toEqual([])
  })

  test('within the origin is followed by a GET, five times at most, and never by a write', async () => {
    const { call, requests } = await connect((response, { url }) =>
      url === '/moved'
        ? response.end('Found')
        : response.writeHead(307, { location: url.includes('loop') ? url : '/moved' }).end(),
    )
    expect(await call('get', { id: 1 })).toEqual({ type: 'returned', output: 'Found' })
    expect([(await call('refund', { id: 1 })).isError, requests.length]).toEqual([true, 3])
    expect([(await call('get', { id: 'loop' })).isError, requests.length]).toEqual([true, 9])
  })
})

describe('the outcome', () => {
  const breakBody = (response) => response.writeHead(200).write('Part', () => response.destroy())
  const done = (output) => ({ type: 'returned', output })
  const failed = (output) => ({ type: 'returned', output, isError: true })
  const lost = (reason) => ({ type: 'lost', reason: containing(reason) })

  test.for([
    ['no content', (response) => response.writeHead(204).end(), done('HTTP 204.')],
    ['a refusal', (response) => response.writeHead(422).end('Too much'), failed('HTTP 422.\nToo much')],
    [
      'a picture',
      (response) => response.setHeader('content-type', 'image/png').end('x'),
      done(containing('image/png')),
    ],
    ['a dropped connection', (response) => response.destroy(), lost('no answer')],
    ['a proxy that stops waiting', (response) => response.writeHead(408).end(), lost('408'), failed(containing('408'))],
    ['a gateway timeout', (response) => response.writeHead(504).end(), lost('504'), failed(containing('504'))],
    ['a broken body', breakBody, done(containing('not whole')), failed(containing('not whole'))],
    ['See Other', (response) => response.writeHead(303).end(), done('HTTP 303.'), failed('HTTP 303.')],
  ])('of %s, for a write and for a read', async ([, answer, ofWrite, ofRead = ofWrite]) => {
    const { call, requests } = await connect(answer)
    expect(await call('refund', { id: 1 }, { isWrite: true })).toEqual(ofWrite)
    expect(await call('get', { id: 1 }, { isWrite: false })).toEqual(ofRead)
    expect(requests).toHaveLength(2)
  })

  test('of silence is unknown, and the connection is closed', async () => {
    const closed = []
    const { call } = await connect((response) => closed.push(once(response, 'close')), { timeout: '1s' })
    expect(await call('refund', { id: 1 })).toEqual(lost('time limit of 1s'))
    await Promise.all(closed)
  })

  test('is certain when no connection could be made, or secured', async () => {
    const { url, requests } = await scratchApi((response) => response.end())
    for (const address of [`http://127.0.0.1:${await freePort()}`, url.replace('http', 'https')]) {
      const { call } = scratchSource({ type: 'http', url: address, endpoints })
      expect(await call('refund', { id: 1 })).toEqual({ type: 'unsent', reason: containing('could not be reached') })
    }
    expect(requests).toEqual([])
  })

  test('is certain when it is stopped while connecting, and the request never follows', async () => {
    const { call, requests } = await connect()
    await call('get', { id: 1 })
    const controller = new AbortController()
    const stopped = call('refund', { id: 2 }, { signal: controller.signal })
    // After the promises that begin to connect, and before any socket can be ready.
    for (let turn = 0; turn < 20; turn++) await Promise.resolve()
    controller.abort()
    expect((await stopped).type).toBe('unsent')
    await call('get', { id: 3 })
    expect(requests.map(({ method }) => method)).toEqual(['GET', 'GET'])
  })

  test('is not put in doubt by a server that drops idle connections', async () => {
    const { call } = await connect((response) => {
      const { socket } = response
      response.end('Done', () => socket.destroy())
    })
    for (let id = 0; id < 20; id++) expect(await call('refund', { id })).toEqual(done('Done'))
  })

  test('of an endless reply is its start, with every character whole', async () => {
    const bytes = Buffer.from('李'.repeat(10_000))
    function* endless() {
      while (true) yield* [bytes.subarray(0, 1), bytes.subarray(1)]
    }
    const { call } = await connect((response) => Readable.from(endless()).pipe(response))
    const { output } = await call('get', { id: 1 })
    expect(output.replaceAll('李', '')).toBe('\n[Cut: the rest was not read.]')
    expect(output.length / MAX_OUTPUT_LENGTH).toBeCloseTo(1.1, 0)
  })
})

test.for([
  [{ path: 'orders' }, 'Begin with /'],
  [{ path: '/orders?q={q}' }, 'under query'],
  [{ path: '/{id}', schema: { properties: { order: {} } } }, 'Add id to properties'],
  [{ path: '/{id}', schema: { properties: { id: {} } } }, 'Add id to required'],
  [{ schema: { type: 'string' } }, 'Arguments are an object'],
  [{ headers: { Host: '{host}' } }, 'Treeline sets Host'],
  [{ headers: { 'X-API-Key': 'made-up' } }, 'A secret goes in'],
  [{ query: { access_token: 'made-up' } }, 'A secret goes in'],
  [{ send: 'json' }, 'A GET has no body'],
])('the endpoint %j is refused', ([endpoint, problem]) => {
  expect(problemsIn({ type: 'http', url: 'http://127.0.0.1', endpoints: { endpoint } })).toEqual([containing(problem)])
})
