import { afterEach, expect, test, vi } from 'vitest'
import { THE_OWNER } from '@/server/engine/accounts'
import { scratchStore } from '@/server/testing/scratch-store'
import { PASSWORD } from '@/server/testing/visitor'
import { openAccounts } from './open-accounts'

const DAY = 24 * 60 * 60 * 1000
const SECRET = 'a made-up secret that is long enough'

afterEach(() => vi.useRealTimers())

async function withAna() {
  const accounts = openAccounts((await scratchStore()).database, expect.unreachable)
  const sessions = accounts.sessions(SECRET)
  await sessions.join(await accounts.links.invite(THE_OWNER, 'editor', ''), 'Ana', PASSWORD)
  const cookies = [await sessions.signIn('Ana', PASSWORD, '192.0.2.1'), sessions.beginOwners()]
  return { accounts, sessions, cookies: cookies.map(({ value }) => value) }
}

test('links and sessions last as long as is stated, and no longer', async () => {
  const { accounts, sessions, cookies } = await withAna()
  const { links, people } = accounts
  const made = [
    await links.offerReset(THE_OWNER, (await people.list())[0]),
    await links.invite(THE_OWNER, 'viewer', ''),
  ]
  const start = Date.now()
  async function aliveAfter(days) {
    vi.setSystemTime(start + days * DAY)
    const found = [...made.map(({ code }) => links.find(code)), ...cookies.map((cookie) => sessions.identify(cookie))]
    return (await Promise.all(found)).filter(Boolean).length
  }
  const counts = []
  for (const days of [0.9, 1, 6.9, 7, 29.9, 30.1, 364.9, 365]) counts.push(await aliveAfter(days))
  expect(counts).toEqual([4, 3, 3, 2, 2, 1, 1, 0])
})

test('a cookie opens nothing once it is altered, or the secret has changed', async () => {
  const { accounts, sessions, cookies } = await withAna()
  for (const cookie of cookies) {
    expect(await sessions.identify(cookie)).toMatchObject({ via: 'session' })
    expect(await sessions.identify(cookie.slice(0, cookie.lastIndexOf('.')))).toBeUndefined()
    expect(await accounts.sessions(`${SECRET}, and new`).identify(cookie)).toBeUndefined()
  }
})

test('the activity list keeps any text, in order, a page at a time', async () => {
  const { activity } = openAccounts((await scratchStore()).database, expect.unreachable)
  const deeds = ['first \0', 'second \ud800', 'third']
  await Promise.all(deeds.map((deed) => activity.record('Ana', deed)))
  const [third, second] = await activity.list({ limit: 2 })
  const rest = await activity.list({ after: { time: second.at, id: second.id }, limit: 2 })
  expect([...rest, second, third].map(({ deed }) => deed)).toEqual(deeds)
})
