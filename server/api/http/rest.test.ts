import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { MAX_REQUEST_BYTES } from '../../core/run/request-limits'
import { MAX_FILE_BYTES } from '../../core/tree/stated-limits'
import { DESK } from '../../testing/desk'
import { TestServer } from '../../testing/test-server'
import { MAX_BODY_BYTES } from './read-body'
import { ROUTES } from './routes'

const server = await TestServer.start()
afterEach(() => expect(server.process.stderr).toBe(''))
afterAll(() => server.close())

const authorization = `Bearer ${server.token}`
const refusal = (status, code, cause) => ({
  status,
  body: { error: { code, message: expect.stringContaining(cause) } },
})

async function post(route, body, headers = {}) {
  const response = await server.fetch(route, { body, headers })
  return { status: response.status, body: await response.json() }
}

test.each([
  ['cut short', '{"yaml": "a', 'not valid JSON'],
  ['plain YAML', DESK, 'not valid JSON'],
  ['not UTF-8', Buffer.from('{"yaml": "café"}', 'latin1'), 'UTF-8'],
  ['a list', '[]', 'must be a JSON object'],
  ['null', 'null', 'must be a JSON object'],
  ['empty', '', 'yaml is missing. It must be text.'],
  ['of the wrong type', '{"yaml": {"name": "desk"}}', 'yaml must be text.'],
])('a body that is %s is refused with the cause, and nothing is saved', async (_name, body, cause) => {
  const before = await server.rest('GET /trees')
  expect(await post('POST /trees', body)).toEqual(refusal(400, 'bad-input', cause))
  expect(await server.rest('GET /trees')).toEqual(before)
})

test('a body is JSON whatever its content type, with or without a byte-order mark', async () => {
  const headers = { 'content-type': 'application/x-www-form-urlencoded' }
  const saved = await post('POST /trees', `\uFEFF${JSON.stringify({ yaml: DESK })}`, headers)
  expect(saved.body.yaml).toBe(DESK)
})

test('no route takes odd input for a fault of its own', async () => {
  const keys = ['yaml', 'request', 'treeId', 'revision', 'node', 'decision', 'args', 'model', 'provider', '__proto__']
  const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`
  for (const { route, method } of ROUTES) {
    for (const value of ['null', '-1', '1e999', '"\\u0000\\ud800"', '[{}]', `{"a":${deep}}`]) {
      const path = route.replace(/:\w+/g, '%00%ff')
      const query = ['after', 'wait', 'limit', 'cursor', 'runId', 'revision'].map(
        (key) => `${key}=${value.slice(0, 9)}`,
      )
      const body = `{${keys.map((key) => `"${key}":${value}`)}}`
      const { status } = await (method === 'GET' ? post(`${path}?${query.join('&')}`) : post(path, body))
      expect(status, `${route} with ${value.slice(0, 20)}`).toBeLessThan(500)
    }
  }
})

test('a wrong route, method or query has the same shape of error', async () => {
  expect(await server.rest('GET /tree')).toEqual(refusal(404, 'not-found', 'no route /api/v1/tree'))
  expect(await server.rest('DELETE /runs')).toEqual(refusal(405, 'wrong-method', 'takes POST, GET'))
  expect(await server.rest('GET /runs/a?wait=soon')).toEqual(refusal(400, 'bad-input', 'wait must be a number.'))
  expect(await server.rest('GET /runs?limit=5000')).toEqual(refusal(400, 'bad-input', 'limit must be at most 1000.'))
  expect(await server.rest('GET /runs?status=done')).toEqual(refusal(400, 'bad-input', 'succeeded'))
  expect(await server.rest('GET /runs?cursor=gone')).toEqual(refusal(400, 'bad-input', 'nextCursor'))
})

test.each([
  [{ request: undefined }, 'request is missing. It must be text.'],
  [{ request: ' ' }, 'request must not be empty.'],
  [{ rehearse: 'yes' }, 'rehearse must be true or false.'],
  [{ revision: 0 }, 'revision must be at least 1.'],
  [{ rehears: true }, 'POST /runs has no key "rehears". Did you mean "rehearse"?'],
  [{ attachments: [{ name: '', mediaType: 'text/plain', data: '' }] }, 'attachments[0].name must not be empty.'],
  [{ attachments: [{ name: 'a', mediaType: 'text/csv', data: '/w==' }] }, 'attachments[0].data must be text in UTF-8.'],
])('%j is refused in plain words', async (change, message) => {
  const { body } = await server.rest('POST /runs', { yaml: DESK, request: 'Go', rehearse: true, ...change })
  expect(body.error).toEqual({ code: 'bad-input', message })
})

test('null is as good as leaving a key out, and JSON is attached as text', async () => {
  const attachments = [{ name: 'order.json', mediaType: 'Application/JSON; charset=utf-8', data: btoa('{"id": 7}') }]
  const run = await server.run({
    yaml: DESK,
    treeId: null,
    continues: null,
    request: 'Go',
    rehearse: true,
    attachments,
  })
  const [start] = (await server.api.runs.events.query({ id: run.id })).events
  expect(start.attachments).toEqual([{ ...attachments[0], mediaType: 'text/plain' }])
})

test('a name in a path may be in any script', async () => {
  const saved = await server.rest('PUT /connections/受付', { type: 'openai-compatible', baseUrl: server.url })
  expect(saved.body.providers).toMatchObject([{ name: '受付' }])
  expect((await server.rest('DELETE /connections/受付')).body.providers).toEqual([])
})

test('tRPC gives the same message and problems, and no stack', async () => {
  const input = { yaml: 'agents: [', request: 'File it' }
  const { message, problems } = (await server.rest('POST /runs', input)).body.error
  const error = await server.api.runs.start.mutate(input).catch((thrown) => thrown)
  expect(problems).not.toEqual([])
  expect(error.message).toBe(message)
  expect(error.data).toEqual({ code: 'BAD_REQUEST', httpStatus: 400, path: 'runs.start', problems })
})

test('the docs name every route', () => {
  const docs = readFileSync('docs/api.md', 'utf8')
  expect(ROUTES.map(({ route }) => route).filter((route) => !docs.includes(`\`${route}\``))).toEqual([])
})

describe('sizes', () => {
  test('a tree may be 5 MB, counted in bytes', async () => {
    const yaml = `${DESK}#`.padEnd(MAX_FILE_BYTES, 'x')
    expect((await server.rest('POST /trees', { yaml })).body.problems).toEqual([])
    const over = { yaml: yaml.replace(/x$/, 'é') }
    expect(await server.rest('POST /trees', over)).toEqual(refusal(413, 'too-large', '5 MB'))
    expect(await server.rest('POST /runs', { ...over, request: 'Go' })).toEqual(refusal(413, 'too-large', '5 MB'))
  })

  test('a request may be 10 MB with its attachments', async () => {
    const data = Buffer.alloc(MAX_REQUEST_BYTES - 2, 'x').toString('base64')
    const input = { yaml: DESK, rehearse: true, attachments: [{ name: 'a.png', mediaType: 'image/png', data }] }
    expect((await server.rest('POST /runs', { ...input, request: 'Go' })).status).toBe(200)
    expect(await server.rest('POST /runs', { ...input, request: 'Go!' })).toEqual(refusal(413, 'too-large', '10 MB'))
  })

  test.each(['/api/v1/trees', '/api/trpc/trees.create'])('%s refuses a large body before it is sent', async (path) => {
    const headers = { authorization, 'content-length': MAX_BODY_BYTES + 1 }
    const sending = request(server.url + path, { method: 'POST', headers })
    sending.flushHeaders()
    const [response] = await once(sending, 'response')
    expect({ status: response.statusCode, body: await json(response) }).toEqual(refusal(413, 'too-large', '32 MB'))
    sending.destroy()
  })

  test.each(['/api/v1/trees', '/api/trpc/trees.create'])('%s stops reading a body of no stated size', async (path) => {
    const sending = request(server.url + path, {
      method: 'POST',
      headers: { authorization, 'content-type': 'application/json' },
    })
    sending.on('error', () => {}).write(Buffer.alloc(MAX_BODY_BYTES + 1, ' '))
    const [response] = await once(sending, 'response')
    expect(response.statusCode).toBe(413)
    sending.destroy()
  })

  test('a socket is closed by a message that is too large, and the server goes on', async () => {
    const socket = new WebSocket(`${server.url}/api/trpc`, { headers: { authorization } })
    await once(socket, 'open')
    socket.send(Buffer.alloc(MAX_BODY_BYTES + 1))
    expect((await once(socket, 'close'))[0]).toBe(1009)
    expect((await server.rest('GET /trees')).status).toBe(200)
  })
})
