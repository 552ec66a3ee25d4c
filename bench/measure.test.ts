import { expect, test } from 'vitest'
import { measure } from './measure'
import { measureRestart } from './restart'
import { startPeer } from './start-peer'
import { startTreeline } from './start-treeline'
import { WORKLOADS } from './workloads'

const bareHttp = startPeer('bare-http')

test.each([
  ['W1', 41],
  ['W3', 17],
  ['W1-watched', 41],
])('Treeline and a peer answer %s rightly in the same %i model calls', async (name, callsPerRun) => {
  const treeline = await measure(startTreeline({ pages: false }), WORKLOADS[name])
  expect(treeline.callsPerRun).toBe(callsPerRun)
  expect(treeline.diskPerRun).toBeGreaterThan(0)
  expect(await measure(bareHttp, WORKLOADS[name])).toMatchObject({ callsPerRun, diskPerRun: 0 })
})

test('a contender that cuts its answer short gets no figures', async () => {
  async function careless(setup) {
    const contender = await bareHttp(setup)
    return {
      ...contender,
      run: async (task) => ({ answer: (await contender.run(task)).answer.slice(0, -1), seen: '' }),
    }
  }
  await expect(measure(careless, WORKLOADS.W1)).rejects.toThrow('wrong answer')
})

test('nor does one that makes more model calls than the others', async () => {
  async function wasteful(setup) {
    const contender = await bareHttp(setup)
    return { ...contender, run: (task) => contender.run(task).then(() => contender.run(task)) }
  }
  await expect(measure(wasteful, WORKLOADS.W1)).rejects.toThrow('It made 82 calls, not 41.')
})

test('nor one that does not stream when the others must', async () => {
  const unstreamed = (setup) => bareHttp({ ...setup, stream: undefined })
  await expect(measure(unstreamed, WORKLOADS['W1-streamed'])).rejects.toThrow('It streamed only 0 calls.')
})

test('nor one that shows its watcher nothing', async () => {
  const unwatched = (setup) => bareHttp({ ...setup, stream: 'unwatched' })
  await expect(measure(unwatched, WORKLOADS['W1-watched'])).rejects.toThrow('Its watcher never saw')
})

test('a chain takes Treeline one plan, and a peer a turn for each step', async () => {
  const chain = { ...WORKLOADS.PLAN, latency: 0 }
  expect((await measure(startTreeline({ pages: false }), chain)).callsPerRun).toBe(22)
  expect((await measure(bareHttp, chain)).callsPerRun).toBe(41)
})

test('runs that are killed under way all end rightly, with no committed call sent again', async () => {
  expect((await measureRestart(10)).repeated).toBe(0)
})
