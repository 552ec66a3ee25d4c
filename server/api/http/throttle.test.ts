import { expect, test } from 'vitest'
import { Throttle } from './throttle'

function twoServers() {
  const time = { now: 0 }
  const listeners = []
  const broadcast = {
    listen: (_topic, hear) => listeners.push(hear),
    send: (_topic, message) => queueMicrotask(() => listeners.map((hear) => hear(message))),
  }
  return { time, one: new Throttle(broadcast, () => time.now), other: new Throttle(broadcast, () => time.now) }
}

const right = async () => true
const wrong = async () => false

test('wrong guesses on either server add up, and each lapses after ten minutes', async () => {
  const { time, one, other } = twoServers()
  await one.attempt({ key: 2 }, wrong)
  time.now = 4 * 60_000
  await other.attempt({ key: 2 }, wrong)
  for (const server of [one, other]) {
    await expect(server.attempt({ key: 2 }, right)).rejects.toThrow('Try again in 6 minutes.')
  }
  expect(await one.attempt({ another: 2 }, right)).toBe(true)
  time.now = 10 * 60_000
  expect(await one.attempt({ key: 2 }, right)).toBe(true)
})

test('a right guess, or one that could not be checked, leaves nothing behind', async () => {
  const { one, other } = twoServers()
  await one.attempt({ key: 1 }, right)
  await expect(one.attempt({ key: 1 }, () => Promise.reject(new Error('Away')))).rejects.toThrow('Away')
  await expect.poll(() => [one.isEmpty, other.isEmpty]).toEqual([true, true])
})
