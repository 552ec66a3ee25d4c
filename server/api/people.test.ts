import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { DESK, deskScript } from '../testing/desk'
import { scratchApi } from '../testing/scratch-api'
import { scratchServer } from '../testing/scratch-server'
import { TestServer } from '../testing/test-server'
import { PASSWORD, pathOf, Visitor } from '../testing/visitor'

const server = await TestServer.start()
afterAll(() => server.close())
await server.connectModels(deskScript)
const owner = Visitor.withToken(server.url, server.token)
const nobody = new Visitor(server.url)

const invitation = async (role = 'viewer', by = owner) => pathOf((await by.api.links.invite.mutate({ role })).url)
const joinAs = (path, name, password = PASSWORD) => nobody.submit(path, { name, password })
const statuses = (...visitors) => Promise.all(visitors.map((visitor) => visitor.status()))

describe('an invitation', () => {
  test('outlasts a look and a refused form, and then admits one of those who race for it', async () => {
    await owner.bringIn('Bill', 'viewer')
    const path = await invitation('approver')
    expect(await (await nobody.fetch(path)).text()).toContain('invited by owner, as an approver')
    expect(await joinAs(path, 'BiII')).toMatchObject({ status: 409, page: expect.stringContaining('looks like that') })
    expect(await joinAs(path, 'Cy', 'short')).toMatchObject({ status: 400, page: expect.stringContaining('12 char') })
    const hostile = await joinAs(path, '"><script>')
    expect([hostile.status, hostile.page.includes('<script>')]).toEqual([400, false])

    const tries = await Promise.all(['Cy', 'Di', 'Ed'].map((name) => joinAs(path, name)))
    expect(tries.map(({ status }) => status).sort()).toEqual([302, 404, 404])
    const { visitor } = tries.find(({ status }) => status === 302)
    expect(await visitor.api.account.get.query()).toMatchObject({ role: 'approver', via: 'session' })
  })

  test('ends when it is revoked, or when its maker is no longer an owner', async () => {
    const { id, url } = await owner.api.links.invite.mutate({ role: 'editor' })
    await owner.api.links.revoke.mutate({ id })
    const deputy = await owner.bringIn('Fay', 'owner')
    const kept = await invitation('owner', deputy)
    await deputy.api.people.setRole.mutate({ id: await deputy.personId(), role: 'editor' })
    for (const path of [pathOf(url), kept]) expect((await joinAs(path, 'Gus')).status).toBe(404)
    await owner.api.people.setRole.mutate({ id: await deputy.personId(), role: 'owner' })
    expect((await joinAs(kept, 'Gus')).status).toBe(404)
  })

  test('ends with the token that made it', async () => {
    const { id, secret } = await owner.api.tokens.create.mutate({ name: 'hiring' })
    const [byToken, byOwner] = [await invitation('owner', Visitor.withToken(server.url, secret)), await invitation()]
    await owner.api.tokens.revoke.mutate({ id })
    expect([(await nobody.fetch(byToken)).status, (await nobody.fetch(byOwner)).status]).toEqual([404, 200])
  })
})

test('a name in any script signs in however it is cased, and keeps its look-alikes out', async () => {
  await owner.bringIn('Вера', 'viewer')
  await owner.bringIn('王芳', 'viewer')
  const names = []
  for (const typed of ['вера', '王 芳']) names.push((await (await nobody.signIn(typed)).api.account.get.query()).name)
  expect(names).toEqual(['Вера', '王芳'])
  const path = await invitation()
  for (const name of ['Bepa', 'ВЕРА']) expect((await joinAs(path, name)).status).toBe(409)
})

test('an eval names who started it', async () => {
  const { api } = await (await owner.bringIn('Ελένη', 'editor')).makeToken('ci')
  const cases = [{ request: 'File it', expected: 'clerk' }]
  const { id } = await api.evals.start.mutate({ yaml: DESK, cases, routingOnly: true })
  expect(await owner.api.evals.get.query({ id, wait: 60 })).toMatchObject({ startedBy: 'Ελένη (token ci)' })
})

test('a changed password ends the other sessions, and a reset link all of them', async () => {
  const here = await owner.bringIn('Hana', 'viewer')
  const elsewhere = await nobody.signIn(' hana ')
  const change = (current) => here.api.account.changePassword.mutate({ current, next: 'another made-up one' })
  await expect(change('not it')).rejects.toThrow('That is not your current password.')
  expect(await elsewhere.status()).toBe(200)
  const offer = async () => pathOf((await owner.api.people.offerReset.mutate({ id: await here.personId() })).url)
  const unneeded = await offer()
  await change(PASSWORD)
  expect((await nobody.fetch(unneeded)).status).toBe(404)
  expect(await statuses(here, elsewhere, await nobody.signIn('Hana'))).toEqual([200, 401, 401])

  const [replaced, link] = [await offer(), await offer()]
  const reset = (path) => nobody.submit(path, { name: 'Bill', password: 'a third made-up one' })
  expect((await reset(replaced)).status).toBe(404)
  const { visitor } = await reset(link)
  expect([(await visitor.api.account.get.query()).name, await here.status()]).toEqual(['Hana', 401])
  expect((await reset(link)).status).toBe(404)
})

test('a sign-in that is under way does not outlive a reset', async () => {
  const id = await (await owner.bringIn('Rae', 'viewer')).personId()
  const link = pathOf((await owner.api.people.offerReset.mutate({ id })).url)
  const reset = nobody.submit(link, { password: 'another made-up one' })
  const sessions = await Promise.all([1, 2, 3, 4].map(() => nobody.signIn('Rae')))
  expect((await reset).status).toBe(302)
  expect(await statuses(...sessions)).toEqual([401, 401, 401, 401])
})

test('a token is never above its person, and only they or an owner see it', async () => {
  const person = await owner.bringIn('Ivo', 'owner')
  const stranger = await owner.bringIn('Jo', 'editor')
  const tokens = [await person.makeToken('all'), await person.makeToken('sign', 'approver')]
  await expect(person.makeToken('all')).rejects.toThrow('already')
  const made = (await person.api.tokens.list.query()).tokens.filter((token) => token.person === 'Ivo')
  expect(made.map(({ usedAt }) => usedAt)).toEqual([undefined, undefined])
  const roles = () => Promise.all(tokens.map(async ({ api }) => (await api.account.get.query()).role))
  expect(await roles()).toEqual(['owner', 'approver'])
  await owner.api.people.setRole.mutate({ id: await person.personId(), role: 'editor' })
  expect(await roles()).toEqual(['editor', 'viewer'])

  const [listed] = (await owner.api.tokens.list.query()).tokens
  expect(listed).toMatchObject({ name: 'sign', person: 'Ivo', usedAt: expect.any(Number) })
  expect((await stranger.api.tokens.list.query()).tokens).toEqual([])
  await expect(stranger.api.tokens.revoke.mutate({ id: listed.id })).rejects.toThrow('There is no token')
})

test('an idempotency key belongs to a person, whichever token they use', async () => {
  const [one, other] = [await owner.bringIn('Kay', 'editor'), await owner.bringIn('Lev', 'editor')]
  const order = { yaml: DESK, request: 'File it', idempotencyKey: 'first' }
  const ids = []
  for (const { api } of [one, await one.makeToken('ci'), other]) ids.push((await api.runs.start.mutate(order)).id)
  expect([ids[1] === ids[0], ids[2] === ids[0]]).toEqual([true, false])
})

describe('streams, waits and sockets end at once, and nobody else’s do, upon', () => {
  test.each([
    ['removal', 'Mo', 401, ({ id }) => owner.api.people.remove.mutate({ id })],
    ['a lower role', 'Ned', 200, ({ id }) => owner.api.people.setRole.mutate({ id, role: 'viewer' })],
    ['signing out', 'Pat', 401, ({ visitor }) => visitor.api.account.signOut.mutate()],
    ['signing out of the owner’s link', 'link', 401, ({ visitor }) => visitor.api.account.signOut.mutate()],
    [
      'a revoked token',
      'token',
      401,
      async () => owner.api.tokens.revoke.mutate((await owner.api.tokens.list.query()).tokens[0]),
    ],
  ])('%s', async (_name, who, status, change) => {
    const byLink = async () => (await nobody.submit('/', { token: server.token })).visitor
    const arrive =
      { link: byLink, token: () => owner.makeToken('watcher') }[who] ?? (() => owner.bringIn(who, 'editor'))
    const tree = await server.api.trees.create.mutate({ yaml: DESK })
    const { id: runId } = await server.api.runs.start.mutate({ treeId: tree.id, request: 'Hold on' })
    const visitor = await arrive()
    const bystander = await (await byLink()).openSocket()
    const waiting = visitor.fetch(`/api/v1/runs/${runId}?wait=600`)
    const stream = await visitor.fetch(`/api/v1/runs/${runId}/events`, { headers: { accept: 'text/event-stream' } })
    const message = { messageId: who, role: 'ROLE_USER', parts: [{ text: 'Hold on' }] }
    const agent = await visitor.fetch(`/api/a2a/${tree.id}`, {
      method: 'POST',
      headers: { 'a2a-version': '1.0' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendStreamingMessage', params: { message } }),
    })
    const socket = await visitor.openSocket()
    expect(await socket.call('subscription', 'runs.changes')).toBe(200)
    const ends = Promise.allSettled([waiting, stream.text(), agent.text(), socket.closed])

    await change({ visitor, id: await visitor.personId() })
    expect(await visitor.status()).toBe(status)
    expect((await ends).map((end) => end.status)).toEqual(['rejected', 'rejected', 'rejected', 'fulfilled'])
    expect(await bystander.call('query', 'trees.list')).toBe(200)
    bystander.close()
  })
})

test('a removed person cannot come back, and nobody takes their name', async () => {
  const person = await owner.bringIn('Quin', 'editor')
  const token = await person.makeToken('ci')
  const id = await person.personId()
  await owner.api.people.remove.mutate({ id })
  expect(await statuses(token, await nobody.signIn('Quin'))).toEqual([401, 401])
  await expect(owner.api.people.setRole.mutate({ id, role: 'owner' })).rejects.toThrow('There is no person')
  expect((await joinAs(await invitation(), 'quin')).status).toBe(409)
})

test('changes are on record with who made them, and no secret is there or in the data folder', async () => {
  const receiver = await scratchApi((response) => response.end())
  const env = { BETTER_AUTH_TELEMETRY: '1', BETTER_AUTH_TELEMETRY_ENDPOINT: receiver.url }
  const own = await scratchServer({ env })
  const ana = await Visitor.withToken(own.url, own.token).bringIn('Ana', 'owner')
  const { api } = ana
  await api.connections.save.mutate({ name: 'local', type: 'openai', baseUrl: receiver.url, apiKey: 'hush-key' })
  await api.connections.setDefaultModel.mutate({ model: 'local/small' })
  const till = { name: 'till', type: 'http', url: receiver.url, endpoints: { refund: { method: 'POST' } } }
  await api.tools.save.mutate({ ...till, headers: { authorization: 'hush-header' } })
  await api.tools.setPolicy.mutate({ name: 'till', tool: 'refund', effect: 'write', autoApprove: true })
  await api.webhook.save.mutate({ url: `${receiver.url}/hush-path` })
  await api.retention.set.mutate({ days: 30 })
  const link = await api.links.invite.mutate({ role: 'viewer', note: 'Bo\u202e\0' })
  const token = await api.tokens.create.mutate({ name: 'ci', role: 'editor' })
  const script = Visitor.withToken(own.url, token.secret)
  await script.api.trees.remove.mutate(await api.trees.create.mutate({ yaml: DESK }))

  await own.restart()
  const { activity } = await api.activity.list.query()
  expect(activity.map(({ by, deed }) => `${by} ${deed}`).reverse()).toEqual([
    'owner made an invitation to join as an owner',
    'Ana joined as an owner, with a link from owner',
    'Ana saved the provider “local”, with a new key',
    'Ana made local/small the default model',
    'Ana saved the tool connection “till”',
    'Ana set till/refund to a write that needs no approval',
    `Ana pointed the webhook at ${new URL(receiver.url).host}`,
    'Ana set runs to be kept for 30 days',
    'Ana made an invitation for “Bo” to join as a viewer',
    'Ana made the token “ci”, as an editor',
    'Ana (token ci) deleted the tree “desk”',
  ])
  const stored = readdirSync(own.data, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => readFileSync(join(own.data, name), 'latin1'))
    .join()
  expect(stored).toContain('joined as an owner')
  const secrets = ['hush-', PASSWORD, token.secret, new URL(link.url).searchParams.get('code')]
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([])
  // Not even when its own variables ask for it does better-auth report anywhere.
  expect(receiver.requests).toEqual([])
})
