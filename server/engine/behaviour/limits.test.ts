import { describe, expect, test } from 'vitest'
import { answer, call, delegate, HOLD, speakerOf } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

const workers = Array.from({ length: 40 }, (_, index) => `w${index}`)
const agents = Object.fromEntries(workers.map((name) => [name, { maxOutputTokens: 1000 }]))
/** Each uses all its room, for a cent. */
const spendthrifts = Object.fromEntries(
  workers.map((name) => [name, { text: 'Done', usage: { input: 100, output: 1000 } }]),
)

function crowd(limits, own = {}) {
  const tree = deepTree({ mode: 'parallel', concurrency: 40, children: workers, limits: own }, agents, { limits })
  for (const supervisor of Object.values(tree.supervisors)) supervisor.maxOutputTokens = 500
  return tree
}

const used = ({ usage }) => ({ ...usage, tokens: usage.inputTokens + usage.outputTokens })

test.for([
  ['cost', 0.2],
  ['tokens', 25_000],
  ['modelCalls', 20],
])(
  'forty parallel workers cannot pass a %s limit, and raising it finishes with nothing redone',
  async ([limit, amount]) => {
    const stage = await setStage(spendthrifts)
    const run = await stage.run(crowd({ [limit]: amount }))
    expect(run.escalations).toMatchObject([{ kind: 'limit', limit }])
    expect(used(run)[limit]).toBeLessThanOrEqual(amount)
    expect(used(run)[limit]).toBeGreaterThan(amount * 0.85)
    expect(run.usage.modelCalls).toBe(stage.server.calls.length)

    const before = { ...run.usage }
    await stage.restart()
    await run.crash('w39')
    expect([run.status, run.usage]).toEqual(['waiting', before])

    await expect(run.decide({ decision: 'retry' })).rejects.toThrow(`raise limits.${limit}`)
    await (await run.decide({ decision: 'retry', limits: { [limit]: amount * 10 } })).settled()
    expect(run.status).toBe('succeeded')
    const briefed = stage.server.calls.map(speakerOf).filter((node) => workers.includes(node))
    expect(briefed.sort()).toEqual(workers.toSorted())
  },
)

test.for([
  ['the run’s', [{ tokens: 45_000 }]],
  ['a node’s', [{}, { tokens: 45_000 }]],
  ['both', [{ tokens: 45_000 }, { tokens: 30_000 }]],
])('workers that do not all fit at once take turns in order, under a limit that is %s', async ([, limits]) => {
  const frugal = { text: 'Done', usage: { input: 10, output: 10 } }
  const stage = await setStage(Object.fromEntries(workers.map((name) => [name, frugal])))
  const run = await stage.run(crowd(...limits))
  const calls = run.events('call.started').filter(({ node }) => workers.includes(node))
  const firstReply = run.events('call.replied').find(({ node }) => workers.includes(node))

  expect(run.status).toBe('succeeded')
  expect(calls.map(({ node }) => node)).toEqual(workers)
  const atOnce = calls.filter(({ seq }) => seq < firstReply.seq).length
  expect(atOnce).toBeGreaterThan(1)
  expect(atOnce).toBeLessThan(workers.length)
})

test('a node’s limit covers all beneath it, and gives its supervisor a failed result', async () => {
  const stage = await setStage({ ...spendthrifts, middle: [delegate('lead'), answer('Too dear')] })
  const run = await stage.run(crowd({}, { cost: 0.1 }))
  expect(run.brief('lead').account.usage.cost).toBeLessThanOrEqual(0.1)
  expect(run.brief('lead').settlement.reason).toMatch(/lead has used \$0.09.* of its limit of \$0.10/)
  expect(run.output).toBe('Too dear')
})

test('a restart does not reset a node’s limit', async () => {
  const stage = await setStage({ a: { fault: { status: 500 } }, lead: [delegate('a'), answer('Done')] })
  const run = await stage.run(deepTree({ children: ['a'] }, { a: { retries: 0, limits: { modelCalls: 2 } } }))
  expect(stage.calls('a')).toHaveLength(2)
  expect(run.brief('a').settlement.reason).toBe('a has reached its limit of 2 model calls.')
})

describe('time', () => {
  test('the run’s limit aborts its calls and keeps their conversations; waiting for a person is not counted', async () => {
    const stage = await setStage({
      lead: [call('escalate', { question: 'Go?' }), delegate('a'), answer('Done')],
      a: [HOLD, 'Quick'],
    })
    const run = await stage.run(deepTree({ children: ['a'] }, {}, { limits: { time: '1m' } }))
    stage.clock.advance(3_600_000)
    await run.decide({ decision: 'answer', text: 'Go.' })
    const held = await stage.call('a')
    stage.clock.advance(60_000)
    await run.settled()
    expect(await held.ended).toBe('aborted')
    expect(run.escalations).toMatchObject([{ kind: 'limit', limit: 'time' }])

    await (await run.decide({ decision: 'retry', limits: { time: '2m' } })).settled()
    expect([run.output, run.events('brief.reset')]).toEqual(['Done', []])
  })

  test('a node’s limit fails its brief', async () => {
    const stage = await setStage({ a: HOLD, middle: [delegate('lead'), answer('Too slow')] })
    const run = await stage.start(deepTree({ children: ['a'], limits: { time: 10 } }))
    const held = await stage.call('a')
    stage.clock.advance(10_000)
    await run.settled()
    expect([await held.ended, run.output]).toEqual(['aborted', 'Too slow'])
  })
})

test('a person can answer in place of a run that has reached its limit', async () => {
  const run = await (await setStage()).run(deepTree({ children: ['a'] }, {}, { limits: { modelCalls: 3 } }))
  await run.decide({ decision: 'answer', text: 'By hand' })
  expect([run.status, run.output]).toEqual(['succeeded', 'By hand'])
})

describe('what is charged', () => {
  const lone = (a = {}, tree = {}) => deepTree({ mode: 'pipeline', children: ['a'] }, { a }, tree)

  test('costs roll up the tree, failed attempts included', async () => {
    const usage = { input: 1000, output: 100 }
    const stage = await setStage({
      a: [{ text: 'Half', finish: 'length', usage }, { fault: { status: 500 } }, { text: 'Whole', usage }],
    })
    const run = await stage.run(lone())
    const expected = { modelCalls: 3, inputTokens: 2000, outputTokens: 200, cost: 0.004 }
    expect([run.brief('a').account.usage, run.brief('lead').account.usage]).toEqual([expected, expected])
    const total = run.events('call.replied').reduce((sum, event) => sum + event.usage.cost, 0)
    expect((await stage.store.catalog.run(run.id)).usage.cost).toBeCloseTo(total, 10)
  })

  test('a stream without usage is estimated and marked, not free', async () => {
    const run = await (await setStage({ a: { text: 'word '.repeat(700), usage: null } })).run(lone())
    const { usage } = run.brief('a').account
    expect(usage).toMatchObject({ estimated: true, outputTokens: expect.closeTo(1000, -2) })
    expect(usage.cost).toBeGreaterThan(0.01)
  })

  test('an aborted call is charged an estimate', async () => {
    const stage = await setStage({ a: HOLD })
    const run = await stage.start(lone())
    await stage.call('a')
    stage.clock.advance(10_000)
    await stage.engine.cancel(run.id, 'owner')
    await run.settled()
    expect(run.brief('a').account.usage).toMatchObject({ modelCalls: 1, outputTokens: 500, estimated: true })
  })

  test('an unknown price is unknown, and a tree that sets a cost limit on it does not start', async () => {
    const stage = await setStage()
    const model = 'unpriced/homemade'
    expect((await stage.run(lone({ model }))).usage).toMatchObject({ unpriced: true })
    await expect(stage.start(lone({ model }, { limits: { cost: 5 } }))).rejects.toThrow(`price of ${model} is unknown`)
    const judged = { limits: { cost: 1 }, checks: [{ judge: { rubric: 'Good.', model } }] }
    await expect(stage.start(lone(judged))).rejects.toThrow('a has a cost limit')
    const checked = deepTree(
      { children: ['a'], limits: { cost: 1 } },
      { a: { checks: [{ agent: 'facts' }] }, facts: { model } },
    )
    await expect(stage.start(checked)).rejects.toThrow('lead has a cost limit')
  })
})

test('calls that wait for a place on their connection are neither counted nor charged', async () => {
  const stage = await setStage(Object.fromEntries(workers.map((name) => [name, HOLD])), { concurrency: 2 })
  const run = await stage.start({ supervisors: { lead: { mode: 'parallel', children: workers } } })
  ;(await stage.call('w0')).release()
  await stage.call('w2')
  await stage.engine.cancel(run.id, 'owner')
  expect((await run.settled()).usage.modelCalls).toBe(3)
})

test("the run's time limit cuts a long backoff short", async () => {
  const stage = await setStage({ a: { fault: { status: 429, headers: { 'retry-after': '100' } } } })
  const run = await stage.run(deepTree({ children: ['a'] }, {}, { limits: { time: 2 } }))
  expect(run.escalations).toMatchObject([{ kind: 'limit', limit: 'time' }])
  expect(run.events('escalation.opened')[0].at - run.state.start.at).toBe(2000)
})
