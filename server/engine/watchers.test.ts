import { expect, test } from 'vitest'
import { HOLD } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

const tree = deepTree({ children: ['a'] })
const forEver = new AbortController().signal

async function all(updates) {
  const events = []
  for await (const update of updates) events.push(...(update.events ?? []))
  return events
}

test('a watcher gets every event once, from wherever it starts, and the stream ends with the run', async () => {
  const stage = await setStage()
  const run = await stage.start(tree)
  const watch = (after) => all(stage.engine.watchers.watch(run.id, after, forEver))
  const live = await Promise.all([watch(0), watch(3)])
  const stored = await stage.store.journal.read(run.id)
  expect(stored.at(-1).type).toBe('run.ended')
  expect(live).toEqual([stored, stored.slice(3)])
  expect([await watch(5), await watch(stored.length)]).toEqual([stored.slice(5), []])
})

test('a watcher that comes late gets the text so far, and tokens are never stored', async () => {
  const stage = await setStage({ a: { text: 'Streamed words', hold: true, chunks: 7 } })
  const run = await stage.start(tree)
  await stage.call('a')
  await run.until(() => true)
  const firstUpdate = async () => {
    const updates = stage.engine.watchers.watch(run.id, run.state.events.length, AbortSignal.timeout(100))
    for await (const update of updates) return update
  }
  const { id } = run.brief('a').attempt.call
  await expect
    .poll(firstUpdate, { timeout: 30_000 })
    .toEqual({ tokens: [{ call: id, offset: 0, text: 'Streamed words' }] })
  expect(JSON.stringify(await stage.store.journal.read(run.id))).not.toContain('Streamed')
})

test('a watcher that stops reading holds up nothing, and misses nothing', async () => {
  const stage = await setStage({ a: HOLD })
  const run = await stage.start(tree)
  const updates = stage.engine.watchers.watch(run.id, 0, forEver)
  const { value: first } = await updates.next()
  ;(await stage.call('a')).release()
  await run.settled()
  expect([...first.events, ...(await all(updates))]).toEqual(run.state.events)
})

test('a long journal comes a page at a time, each saying how many events follow', async () => {
  const stage = await setStage()
  const run = await stage.run(deepTree({ mode: 'parallel', children: Array.from({ length: 90 }, (_, n) => `w${n}`) }))
  const { length } = run.state.events
  for (const after of [0, length - 257, length - 256]) {
    const pages = []
    for await (const page of stage.engine.watchers.watch(run.id, after, forEver)) pages.push(page)
    expect(pages.flatMap(({ events }) => events)).toEqual(run.state.events.slice(after))
    expect(pages).toHaveLength(Math.ceil((length - after) / 256))
    expect(pages.map(({ events, behind }) => events.at(-1).seq + behind)).toEqual(pages.map(() => length))
  }
})
