import { once } from 'node:events'
import { Agent, request } from 'undici'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { DESK } from '../../testing/desk'
import { scratchServer } from '../../testing/scratch-server'
import { startTlsProxy } from '../../testing/tls-proxy'
import { PASSWORD, pathOf } from '../../testing/visitor'

test.each([true, false])('one setting is enough behind a TLS proxy (it keeps Host: %s)', async (keepsHost) => {
  const proxy = await startTlsProxy({ keepsHost })
  onTestFinished(proxy.close)
  const host = `trees.test:${proxy.port}`
  const origin = `https://${host}`
  const server = await scratchServer({ env: { TREELINE_PUBLIC_URL: `${origin}/` } })
  proxy.leadTo(server.url)

  // The name is only ever a header: connections go to the proxy's own address, whose certificate is self-signed.
  const tls = { rejectUnauthorized: false }
  const dispatcher = new Agent({ connect: tls })
  async function send(path, headers, body) {
    const options = { dispatcher, body, method: body ? 'POST' : 'GET', headers: { host, ...headers } }
    const reply = await request(`https://127.0.0.1:${proxy.port}${path}`, options)
    return { status: reply.statusCode, headers: reply.headers, text: await reply.body.text() }
  }

  const { url } = await server.api.links.invite.mutate({ role: 'editor' })
  expect([new URL(server.signInUrl).origin, new URL(url).origin]).toEqual([origin, origin])
  const joined = await send(pathOf(url), { origin }, String(new URLSearchParams({ name: 'Ana', password: PASSWORD })))
  expect(joined.headers['set-cookie']).toMatch(/^__Host-.*; HttpOnly; Secure; SameSite=Lax$/)
  const cookie = joined.headers['set-cookie'].split(';')[0]

  const create = (from) => send('/api/v1/trees', { cookie, origin: from }, JSON.stringify({ yaml: DESK }))
  const tree = JSON.parse((await create(origin)).text)
  for (const other of [`http://${host}`, 'https://elsewhere.test']) expect((await create(other)).status).toBe(403)
  const card = await send(`/api/a2a/${tree.id}/.well-known/agent-card.json`, { cookie })
  expect(card.text).toContain(`${origin}/api/a2a/${tree.id}`)
  await server.api.webhook.save.mutate({ url: server.url })
  expect((await server.api.webhook.get.query()).target.publicUrl).toBe(origin)

  const socket = new WebSocket(`wss://127.0.0.1:${proxy.port}/api/trpc`, { ...tls, headers: { host, origin, cookie } })
  await once(socket, 'open')
  socket.send(JSON.stringify({ id: 1, method: 'query', params: { path: 'account.get' } }))
  expect(String(await once(socket, 'message'))).toContain('"name":"Ana"')
  socket.terminate()

  const statuses = []
  for (let index = 0; index < 11; index++) {
    const forged = { 'x-forwarded-for': `192.0.2.${index}`, authorization: `Bearer guess-${index}` }
    statuses.push((await send('/api/v1/me', forged)).status)
  }
  expect(statuses).toEqual([...Array(10).fill(401), 429])
})
