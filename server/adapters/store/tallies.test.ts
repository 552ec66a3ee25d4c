import { expect, test } from 'vitest'
import { DAY, HOUR } from '@/server/core/overview/periods'
import { call, HOLD } from '@/server/testing/stage/lines'
import { setStage } from '@/server/testing/stage/stage'

const TREE = {
  name: 'post',
  supervisors: { office: { mode: 'pipeline', children: ['sorter', 'stamper'] } },
  agents: { stamper: { checks: [{ contains: 'Stamped' }] } },
}

test('the figures add up what real runs did, by hour, tree and agent', async () => {
  const stage = await setStage({
    stamper: ['Smudged', 'Stamped', HOLD, 'Stamped', call('cannot', { reason: 'No ink.' })],
  })
  const since = stage.clock.now()
  const revised = await stage.run(TREE)
  await stage.run(TREE, { rehearse: true })

  stage.clock.advance(HOUR)
  const crashed = await stage.start(TREE)
  await stage.call('stamper', 2)
  stage.clock.advance(4000)
  await crashed.crash('stamper')
  await crashed.settled()
  const failed = await stage.run(TREE)
  stage.clock.advance(600_000)
  await failed.decide({ decision: 'abort' })

  const { catalog } = stage.store
  const { steps, trees, agents } = await catalog.tallies({ step: HOUR, since })
  const cost = expect.closeTo(revised.usage.cost + crashed.usage.cost + failed.usage.cost, 10)
  expect(steps).toMatchObject([
    { start: since, count: 1 },
    { start: since + HOUR, count: 2 },
  ])
  expect(trees).toMatchObject([
    { tree: { name: 'post' }, count: 3, succeeded: 2, failed: 1, restarts: 1, escalations: 1, cost, time: 4000 },
  ])
  expect(agents).toMatchObject([
    { agent: 'stamper', count: 3, succeeded: 2, failed: 1, troubled: 3, restarts: 1, time: 4000 },
    { agent: 'office', count: 3, failed: 1, troubled: 1, escalations: 1, cost: 0 },
    { agent: 'sorter', count: 3, succeeded: 3, troubled: 0, time: 0 },
  ])
  expect((await catalog.tallies({ step: DAY, since })).trees).toMatchObject([{ count: 3, cost }])
  expect(await catalog.runs({ trouble: 'office', limit: 9 })).toMatchObject([{ id: failed.id }])
  expect(await catalog.runs({ trouble: 'stamp', limit: 9 })).toEqual([])
})

test('a tree with a very long name is counted', async () => {
  const stage = await setStage({ stamper: 'Stamped' })
  const name = Array.from({ length: 3000 }, (_, n) => String.fromCodePoint(0x4e00 + ((n * n) % 20_011))).join('')
  await stage.run({ ...TREE, name })
  expect((await stage.store.catalog.tallies({ step: DAY, since: 0 })).trees).toMatchObject([
    { tree: { name }, count: 1 },
  ])
})

test('a fork adds only what it did itself, and an unknown price is counted as one', async () => {
  const stage = await setStage({ stamper: 'Stamped' })
  const run = await stage.run({ ...TREE, model: 'unpriced/small' }, { source: { treeId: 't', revision: 1 } })
  const fork = await stage.engine.fork(run.id, { seq: run.brief('stamper').id })
  await stage.engine.watchers.whenNotRunning(fork.id, new AbortController().signal)

  const { trees, agents } = await stage.store.catalog.tallies({ step: DAY, since: 0, tree: 't' })
  expect(trees).toMatchObject([{ tree: { id: 't' }, count: 2, unpriced: 3 }])
  expect(Object.fromEntries(agents.map(({ agent, count }) => [agent, count]))).toEqual({
    office: 2,
    sorter: 1,
    stamper: 2,
  })
})

test('trouble that a fork has put right is counted once, for its original', async () => {
  const stage = await setStage({ stamper: ['Smudged', call('cannot', { reason: 'No ink.' }), 'Stamped'] })
  const run = await stage.run(TREE)
  const { seq } = run.events('call.started').at(-1)
  await run.decide({ decision: 'abort' })
  const fork = await stage.engine.fork(run.id, { seq })
  await stage.engine.watchers.whenNotRunning(fork.id, new AbortController().signal)

  const { catalog } = stage.store
  const { agents } = await catalog.tallies({ step: DAY, since: 0 })
  expect(agents).toContainEqual(expect.objectContaining({ agent: 'stamper', count: 2, succeeded: 1, troubled: 1 }))
  expect(await catalog.runs({ trouble: 'stamper', limit: 9 })).toMatchObject([{ id: run.id }])
})

test.each([
  ['abort', { succeeded: 0, failed: 1 }],
  ['retry', { succeeded: 1, failed: 0 }],
])('a crash that brings its supervisor down is the agent’s trouble too, after %s', async (decision, outcome) => {
  const stage = await setStage({ stamper: [HOLD, 'Stamped'] })
  const run = await stage.start({ ...TREE, supervisors: { office: { ...TREE.supervisors.office, maxRestarts: 0 } } })
  await stage.call('stamper')
  await run.crash('stamper')
  await run.settled()
  await run.decide({ decision })
  await run.settled()

  const { agents } = await stage.store.catalog.tallies({ step: DAY, since: 0 })
  const of = (name) => agents.find(({ agent }) => agent === name)
  expect(of('stamper')).toMatchObject({ troubled: 1, ...outcome })
  expect(of('office')).toMatchObject({ troubled: 1, ...outcome })
  expect(of('sorter')).toMatchObject({ troubled: 0, failed: 0 })
})
