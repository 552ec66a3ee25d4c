import { EventEmitter } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { scratchConnections } from '@/server/testing/model-server/scratch-connections'
import { scratchApi } from '@/server/testing/scratch-api'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { scratchStore } from '@/server/testing/scratch-store'
import { openTools } from '../tools/open-tools'
import { samples } from '../tools/samples/samples'
import { NO_CONFIG } from './config-file'
import { openConnections } from './open-connections'

const KEY = 'a made-up key of thirty-two characters or more'
const provider = (name) => ({ name, type: 'openai-compatible', baseUrl: 'http://127.0.0.1:9/v1', apiKey: 'made-up' })
const asks = { effect: 'write', autoApprove: false }
const goesAhead = { effect: 'write', autoApprove: true }

/** Members that share a database, and a line that the test can cut. */
async function members(store?) {
  const { settings } = store ?? (await scratchStore())
  const line = Object.assign(new EventEmitter(), { isCut: false })
  const broadcast = {
    send: (topic, message) => line.isCut || line.emit(topic, message),
    listen(topic, hear) {
      line.on(topic, hear)
      return () => line.off(topic, hear)
    },
  }
  async function add(key = KEY) {
    const options = {
      config: NO_CONFIG,
      dataDir: scratchFolder(),
      env: { TREELINE_SECRET_KEY: key },
      settings,
      broadcast,
    }
    const connections = await openConnections(options)
    const tools = await openTools({ ...options, samples })
    onTestFinished(() => Promise.all([connections.close(), tools.close()]))
    const call = (tool, args, rehearsal?) =>
      tools.call({ tool, args, key: 'key', rehearsal }, new AbortController().signal)
    return { connections, tools, call, dataDir: options.dataDir }
  }
  return { add, line, settings }
}

async function twoWithTill() {
  const { add, ...rest } = await members()
  const [one, other] = [await add(), await add()]
  const till = await scratchApi((response) => response.end('Done'))
  const endpoints = { refund: { method: 'POST' }, note: { method: 'POST' } }
  const draft = {
    name: 'till',
    type: 'http',
    url: till.url,
    headers: { 'x-api-key': 'the-key-of-the-till' },
    endpoints,
  }
  await one.tools.save(draft)
  await other.tools.refresh()
  return { one, other, till, draft, ...rest }
}

describe('a change in Settings', () => {
  test('reaches the others, and saves made at once in two processes are all kept', async () => {
    const { add } = await members()
    const both = [await add(), await add()]
    const names = ['a', 'b', 'c', 'd', 'e', 'f']
    await Promise.all(names.map((name, index) => both[index % 2].connections.save(provider(name))))
    await both[0].connections.setDefaultModel('b/small')
    const providers = names.map((name) => ({ name, hasKey: true, problem: undefined }))
    await expect.poll(() => both[1].connections.list()).toMatchObject({ providers, defaultModel: 'b/small' })
    expect(readdirSync(both[0].dataDir)).toEqual([])
  })

  test('gives the others a tool connection with its secrets, and takes it away again', async () => {
    const { one, other, till } = await twoWithTill()
    await other.call('till/refund', {})
    expect(till.requests[0].headers['x-api-key']).toBe('the-key-of-the-till')
    await one.tools.remove('till')
    await expect.poll(() => other.tools.describe('till')).toBeUndefined()
  })

  test('does not undo an approval that this process has not heard of', async () => {
    const { one, other, line } = await twoWithTill()
    await other.tools.setPolicy('till', 'refund', goesAhead)
    line.isCut = true
    await one.tools.setPolicy('till', 'refund', asks)
    await other.tools.setPolicy('till', 'note', goesAhead)
    expect(['till/refund', 'till/note'].map((ref) => other.tools.policyOf(ref))).toEqual([asks, goesAhead])
  })

  test('is known after a refresh, though its message was lost and the database was away', async () => {
    const { one, other, line, settings } = await twoWithTill()
    line.isCut = true
    await one.tools.setPolicy('till', 'refund', goesAhead)
    vi.spyOn(settings, 'get').mockRejectedValueOnce(new Error('The database is away.'))
    await other.tools.refresh()
    expect(other.tools.policyOf('till/refund')).toEqual(goesAhead)
  })

  test('is read when messages may have been missed, and in time with no word at all', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
    onTestFinished(() => vi.useRealTimers())
    const { one, other, line } = await twoWithTill()
    line.isCut = true
    for (const [policy, remind] of [
      [goesAhead, () => line.emit('setting')],
      [asks, () => vi.advanceTimersByTime(10_000)],
    ]) {
      await one.tools.setPolicy('till', 'refund', policy)
      remind()
      await expect.poll(() => other.tools.policyOf('till/refund')).toEqual(policy)
    }
  })
})

describe("a cluster's key", () => {
  test('must be given, be long enough, and be the one that the first process had', async () => {
    const { add } = await members()
    await expect(add('')).rejects.toThrow(/needs TREELINE_SECRET_KEY.*openssl rand/)
    await expect(add('short')).rejects.toThrow(/32 characters.*openssl rand/)
    await add()
    await expect(add(`not ${KEY}`)).rejects.toThrow("TREELINE_SECRET_KEY is not the key of this database's secrets.")
  })

  test("is the text of the data folder's file, if the data came from one", async () => {
    const alone = await scratchConnections()
    await alone.connections.save(provider('mine'))
    const { add } = await members(alone)
    await expect(add()).rejects.toThrow('the text of secrets.key')
    const { connections } = await add(readFileSync(join(alone.dataDir, 'secrets.key'), 'utf8'))
    expect(connections.list().providers).toMatchObject([{ hasKey: true, problem: undefined }])
  })
})

test('every process has the same sample data, apart for each rehearsal, until any of them resets it', async () => {
  const { add } = await members()
  const both = [await add(), await add()]
  const refund = (member, rehearsal?) =>
    member.call('sample-shop/refund', { orderId: '1042', cents: 1, reason: 'Late.' }, rehearsal)
  const refunds = async (rehearsal?) =>
    JSON.parse((await both[1].call('sample-shop/get_order', { orderId: '1042' }, rehearsal)).output).refunds.length
  await Promise.all([...both, ...both].map((member) => refund(member)))
  await refund(both[0], 'first')
  expect([await refunds(), await refunds('first'), await refunds('second')]).toEqual([4, 1, 0])
  await both[0].tools.resetSamples()
  expect([await refunds(), await refunds('first')]).toEqual([0, 0])
})
