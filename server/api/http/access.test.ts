import { once } from 'node:events'
import { request } from 'undici'
import { afterAll, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { DESK } from '../../testing/desk'
import { scratchServer } from '../../testing/scratch-server'
import { TestServer } from '../../testing/test-server'
import { appRouter } from '../router'
import { REST_PREFIX, ROUTES } from './routes'

const server = await TestServer.start({ flags: ['--allow-host', 'Trees.test'] })
afterAll(() => server.close())

const { host, port } = new URL(server.url)
const bearer = { authorization: `Bearer ${server.token}` }
const session = { cookie: (await send('GET', `/?token=${server.token}`)).headers['set-cookie'].split(';')[0] }

/** Always to the test's own server, whatever the headers say. */
async function send(method, path, headers = {}, body = undefined) {
  const response = await request(server.url + path, { method, headers, body })
  return { status: response.statusCode, headers: response.headers, text: await response.body.text() }
}

async function openSocket(headers) {
  const socket = new WebSocket(`${server.url}/api/trpc`, { headers })
  const [response] = await Promise.race([
    once(socket, 'open').then(() => [{ statusCode: 101 }]),
    once(socket, 'unexpected-response').then((args) => args.slice(1)),
  ])
  socket.on('error', () => {}).terminate()
  return response.statusCode
}

/** Taken from the router, so that a new procedure is covered as soon as it is written. */
const EVERY_CALL = [
  ...ROUTES.map(({ route, reply }) => {
    const [method, path] = route.split(' ')
    return [method, REST_PREFIX + path.replace(/:\w+/g, 'a'), reply === 'event-stream']
  }),
  ...Object.entries(appRouter._def.procedures).map(([path, { _def }]) => [
    _def.type === 'mutation' ? 'POST' : 'GET',
    `/api/trpc/${path}`,
    _def.type === 'subscription',
  ]),
]

describe('every route, procedure, stream and socket refuses', () => {
  test.each([
    ['no token', {}, 401],
    ['a wrong token', { authorization: `Bearer ${'0'.repeat(server.token.length)}` }, 401],
    ['a part of the token', { authorization: `Bearer ${server.token.slice(0, -1)}` }, 401],
    ['a wrong session', { cookie: session.cookie.replace(/=.*/, '=') }, 401],
    ['another host', { ...bearer, host: `elsewhere.test:${port}` }, 403],
    ['a host that begins like ours', { ...bearer, host: `localhost.elsewhere.test:${port}` }, 403],
    ['another origin', { ...session, origin: 'http://elsewhere.test' }, 403],
    ['another port of this machine', { ...session, origin: 'http://127.0.0.1:1' }, 403],
    ['a sandboxed page', { ...session, origin: 'null' }, 403],
    ['a link from another site', { ...session, 'sec-fetch-site': 'cross-site' }, 403],
  ])('%s', async (_name, headers, status) => {
    for (const [method, path, isStream] of EVERY_CALL) {
      const reply = await send(method, path, { ...headers, accept: isStream ? 'text/event-stream' : '*/*' })
      expect([reply.status, JSON.parse(reply.text).error.code], `${method} ${path}`).toEqual([
        status,
        status === 401 ? 'unauthorized' : 'forbidden',
      ])
    }
    expect(await openSocket(headers)).toBe(status)
  })
})

test.each([
  ['the token', bearer],
  ['a session, from its own page', { ...session, origin: server.url, 'sec-fetch-site': 'same-origin' }],
  ['localhost', { ...bearer, host: `localhost:${port}` }],
  ['an IPv6 address', { ...bearer, host: `[::1]:${port}` }],
  ['an allowed name', { ...session, host: 'trees.test', origin: 'http://trees.test' }],
])('%s is let in', async (_name, headers) => {
  expect((await send('POST', '/api/v1/trees', headers, JSON.stringify({ yaml: DESK }))).status).toBe(200)
  expect((await send('GET', '/api/trpc/trees.list', headers)).status).toBe(200)
  expect(await openSocket(headers)).toBe(101)
})

test('there is no CORS, and a token in the address opens no route', async () => {
  const preflight = await send('OPTIONS', '/api/v1/trees', { origin: 'http://elsewhere.test' })
  expect(preflight.status).toBe(403)
  expect(Object.keys(preflight.headers).join()).not.toContain('access-control')
  expect((await send('GET', `/api/v1/trees?token=${server.token}`)).status).toBe(401)
})

test('only the health check needs nothing', async () => {
  expect(await send('GET', '/healthz', { host: 'balancer.test' })).toMatchObject({ status: 200 })
  for (const path of ['/', '/trees', '/runs/a', '/_next/static/a.js']) {
    expect(await send('GET', path)).toMatchObject({ status: 401, text: expect.stringContaining('Sign in to Treeline') })
    const misdirected = await send('GET', path, { ...session, host: 'elsewhere.test' })
    expect(misdirected).toMatchObject({ status: 403, text: expect.stringContaining('--allow-host elsewhere.test') })
  }
})

describe('signing in', () => {
  test('trades the token for a cookie that scripts cannot read, and keeps the rest of the address', async () => {
    const { status, headers } = await send('GET', `/runs?status=failed&token=${server.token}`)
    expect([status, headers.location]).toEqual([302, '/runs?status=failed'])
    expect(headers['set-cookie']).toMatch(/; HttpOnly; SameSite=Lax$/)
    expect(headers['set-cookie']).not.toContain(server.token)
  })

  test('marks the cookie secure if a proxy says so, even with no public URL', async () => {
    const { headers } = await send('GET', `/?token=${server.token}`, { 'x-forwarded-proto': 'https' })
    expect(headers['set-cookie']).toContain('; Secure')
  })

  test('is not tried for an image on another site', async () => {
    const from = (kind) => ({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': kind })
    expect((await send('GET', `/?token=${server.token}`, from('image'))).status).toBe(403)
    expect((await send('GET', `/?token=${server.token}`, from('document'))).status).toBe(302)
  })

  test('never leads to another site', async () => {
    const { headers } = await send('GET', `//elsewhere.test/?token=${server.token}`)
    expect(new URL(headers.location, server.url).host).toBe(host)
  })

  test('with a wrong token says so, and gives no cookie', async () => {
    const { status, headers, text } = await send('GET', '/?token=wrong')
    expect([status, headers['set-cookie']]).toEqual([401, undefined])
    expect(text).toContain('That is not this server’s token.')
  })

  test('to one server opens no other', async () => {
    const other = await scratchServer()
    for (const headers of [bearer, session]) {
      expect((await fetch(`${other.url}/api/v1/trees`, { headers })).status).toBe(401)
    }
  })
})
