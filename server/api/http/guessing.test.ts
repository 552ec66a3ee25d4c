import { afterAll, expect, test } from 'vitest'
import { scratchServer } from '../../testing/scratch-server'
import { TestServer } from '../../testing/test-server'
import { PASSWORD, pathOf, Visitor } from '../../testing/visitor'

const server = await TestServer.start({ flags: ['--public-url', 'https://trees.test'] })
afterAll(() => server.close())
const owner = Visitor.withToken(server.url, server.token)

/** As a proxy on this machine would pass them on. */
const from = (address, headers) => new Visitor(server.url, { 'x-forwarded-for': address, ...headers })
const bearing = (token) => ({ authorization: `Bearer ${token}` })

async function tally(count, attempt) {
  const statuses = await Promise.all(Array.from({ length: count }, (_, index) => attempt(index)))
  return statuses.reduce((counts, status) => Object.assign(counts, { [status]: (counts[status] ?? 0) + 1 }), {})
}

test('an address gets ten guesses at the owner’s token, and shuts out nobody else', async () => {
  const token = await owner.makeToken('ci')
  expect(await tally(30, (index) => from('192.0.2.1', bearing(`guess-${index}`)).status())).toEqual({
    401: 10,
    429: 20,
  })
  expect(await from('192.0.2.1', bearing(server.token)).status()).toBe(429)
  expect(await from('192.0.2.1', token.headers).status()).toBe(200)
  expect(await from('192.0.2.2', bearing(server.token)).status()).toBe(200)

  const viaForm = async (index) =>
    (await from(`2001:db8::${index + 1}`).submit('/', { token: `guess-${index}` })).status
  expect(await tally(12, viaForm)).toEqual({ 401: 10, 429: 2 })
})

test('an old token, however often it is sent, counts once', async () => {
  expect(await tally(30, () => from('192.0.2.3', bearing('last-year')).status())).toEqual({ 401: 30 })
  expect(await from('192.0.2.3', bearing(server.token)).status()).toBe(200)
})

test('guesses at a password close it to new addresses, and not to where its person was', async () => {
  await Promise.all([owner.bringIn('Ana', 'viewer'), owner.bringIn('Bo', 'viewer')])
  const signIn = async (address, name, password) => (await from(address).submit('/', { name, password })).status
  expect(await signIn('198.51.100.99', 'Ana', PASSWORD)).toBe(302)

  expect(await tally(15, () => signIn('198.51.100.1', 'Ana', 'a guess'))).toEqual({ 401: 10, 429: 5 })
  for (const name of ['ANA', `A${'.'.repeat(200)}na`]) expect(await signIn('198.51.100.1', name, PASSWORD)).toBe(429)
  expect(await signIn('198.51.100.1', 'Bo', PASSWORD)).toBe(302)

  // Too long to be anyone's, so they count without costing a hash.
  const long = 'x'.repeat(200)
  expect(await tally(45, (index) => signIn(`203.0.113.${index}`, 'Ana', long))).toEqual({ 401: 40, 429: 5 })
  expect(await signIn('198.51.100.99', 'Ana', PASSWORD)).toBe(302)
  expect(await tally(55, (index) => signIn('198.51.100.2', `Name ${index}x`, long))).toEqual({ 401: 50, 429: 5 })
})

test('an address gets ten guesses at a link', async () => {
  const path = pathOf((await owner.api.links.invite.mutate({ role: 'viewer' })).url)
  const open = async (address, path) => (await from(address).fetch(path)).status
  expect(await tally(12, (index) => open('192.0.2.4', `/join?code=${index}`))).toEqual({ 404: 10, 429: 2 })
  expect([await open('192.0.2.4', path), await open('192.0.2.5', path)]).toEqual([429, 200])
})

test('with no public URL, no header says where a request is from', async () => {
  const { url } = await scratchServer()
  const guess = (index) => new Visitor(url, { 'x-forwarded-for': `192.0.2.${index}`, ...bearing(index) }).status()
  expect(await tally(12, guess)).toEqual({ 401: 10, 429: 2 })
})

test('a large form is refused', async () => {
  expect((await from('192.0.2.6').submit('/', { name: 'x'.repeat(200_000) })).status).toBe(413)
})
