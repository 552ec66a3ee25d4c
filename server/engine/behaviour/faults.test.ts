import { describe, expect, test } from 'vitest'
import { answer, call, delegate, HOLD, improvise, lastWords, speakerOf } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

const lone = (a = {}) => deepTree({ children: ['a'] }, { a })
const status = (code, more = {}) => ({ fault: { status: code, ...more } })
const waitsOf = (run) => run.events('call.postponed').map(({ at, until }) => until - at)
const twoModels = { model: ['near/small', 'far/large'], retries: 1 }

describe('a provider that is busy or away', () => {
  test('is retried with backoff, and not before retry-after', async () => {
    const stage = await setStage({
      a: [status(503), status(529), status(429, { headers: { 'retry-after': '20' } }), 'At last'],
    })
    const run = await stage.run(lone())
    const [first, second, third] = waitsOf(run)
    expect([first >= 500 && first <= 1000, second >= 1000 && second <= 2000, third >= 20_000]).toEqual([
      true,
      true,
      true,
    ])
    expect(run.output).toBe('At last')
  })

  test('gives way to the next model', async () => {
    const stage = await setStage({ a: ({ model }) => (model === 'small' ? status(503) : 'From large') })
    const run = await stage.run(lone(twoModels))
    expect(stage.calls('a').map(({ model }) => model)).toEqual(['small', 'small', 'large'])
    expect([run.output, run.state.crashes]).toEqual(['From large', []])
  })

  test('for five minutes, under 16 workers, costs no restart, no accepted work and none of the run’s calls', async () => {
    const workers = Array.from({ length: 16 }, (_, index) => `w${index}`)
    const stage = await setStage({ lead: [delegate('early'), delegate(...workers), answer('Done')] })
    const { script } = stage.server
    const backAt = stage.clock.now() + 5 * 60_000
    const isDown = (request) => workers.includes(speakerOf(request)) && stage.clock.now() < backAt
    stage.server.script = (request) => (isDown(request) ? status(503) : script(request))

    const run = await stage.run({ ...deepTree({ children: ['early', ...workers] }), limits: { modelCalls: 24 } })
    expect(run.escalations).toMatchObject([{ kind: 'failure', connection: 'near', retrying: true }])
    await run.until(() => run.state.end)

    expect(run.output).toBe('Done')
    expect(stage.clock.now() - backAt).toBeLessThan(90_000)
    expect(run.events('escalation.opened')).toHaveLength(1)
    expect(run.events('escalation.withdrawn')).toMatchObject([{ reason: 'near is answering again.' }])
    expect([run.state.crashes, run.events('brief.reset')]).toEqual([[], []])
    expect([stage.calls('early').length, run.usage.modelCalls]).toEqual([1, 24])
  })
})

test.for([
  [401, 'Incorrect API key'],
  [404, 'The model does not exist'],
  [402, 'Insufficient credits'],
])('a %i goes to a person at once, and `retry` repeats just those calls', async ([code, message]) => {
  const refused = [status(code, { message }), improvise]
  const stage = await setStage({ a: refused, b: refused })
  const run = await stage.run(deepTree({ children: ['a', 'b', 'c'] }))
  expect(run.escalations).toMatchObject([{ kind: 'failure', retrying: false, reason: expect.stringContaining('near') }])
  expect(waitsOf(run)).toEqual([])

  await (await run.decide({ decision: 'retry' })).settled()
  expect(['a', 'b', 'c', 'lead'].map((node) => stage.calls(node).length)).toEqual([2, 2, 1, 2])
  expect(run.status).toBe('succeeded')
})

test.for([
  ['a 500', status(500)],
  ['a broken stream', { text: 'Half', fault: 'break' }],
  ['a stream that just ends', { text: 'Half', fault: 'end' }],
  ['an empty reply', { text: ' ' }],
])('%s is retried, then goes to the next model, then is a crash', async ([, wrong]) => {
  const stage = await setStage({ a: [wrong, wrong, wrong, wrong, 'Whole'] })
  const run = await stage.run(lone(twoModels))
  expect(stage.calls('a').map(({ model }) => model)).toEqual(['small', 'small', 'large', 'large', 'large'])
  expect(run.state.crashes).toMatchObject([{ node: 'a', restartedBy: 'lead' }])
  expect(stage.calls('a')[4].messages).toHaveLength(1)
  expect(run.output).toBe('Whole')
})

test('a silent stream times out, and is retried', async () => {
  const stage = await setStage({ a: { text: 'Half', fault: 'silence' } })
  const run = await stage.start(lone({ timeout: 1 }))
  await run.until(() => run.events('call.postponed').length > 0)
  expect(run.events('call.failed')).toMatchObject([{ fault: { kind: 'broken' }, usage: { estimated: true } }])
})

test('a reply that is cut off gets twice the room once, and is never a result', async () => {
  const cut = { text: 'Half', finish: 'length' }
  const stage = await setStage({ a: [cut, 'Whole'], b: cut })
  const run = await stage.run(
    deepTree({ children: ['a', 'b'] }, { a: { maxOutputTokens: 100 }, b: { maxOutputTokens: 100 } }),
  )
  expect(stage.calls('a').map(({ maxOutputTokens }) => maxOutputTokens)).toEqual([100, 200])
  expect(run.brief('a').result.text).toBe('Whole')
  expect(stage.calls('b')).toHaveLength(2)
  expect(run.brief('b')).toMatchObject({ status: 'failed', results: [] })
})

describe('a model’s window', () => {
  const tooLong = status(400, { code: 'context_length_exceeded', message: 'maximum context length is 100 tokens' })

  test('a conversation that outgrows it is a crash, which gives it a fresh one', async () => {
    const stage = await setStage({ a: [call('look'), tooLong, 'Fresh'] })
    const run = await stage.run(lone({ tools: ['shop/look'] }))
    expect(run.state.crashes).toMatchObject([{ node: 'a', reason: expect.stringContaining('outgrew') }])
    expect(stage.calls('a')[2].messages).toHaveLength(1)
    expect(run.output).toBe('Fresh')
  })

  test('a brief that cannot fit fails, and is not sent to a server that would cut it', async () => {
    const stage = await setStage({}, { contextWindow: 4000 })
    const run = await stage.run({ agents: { a: {} } }, { request: 'word '.repeat(10_000) })
    expect(run.escalations).toMatchObject([{ kind: 'failure', reason: expect.stringContaining('does not fit') }])
    expect([stage.server.calls, run.state.crashes]).toEqual([[], []])
  })

  test('a supervisor in a small one is shown less of a result', async () => {
    const stage = await setStage(
      { a: { text: 'x'.repeat(30_000), usage: { input: 1, output: 1 } } },
      { contextWindow: 4000 },
    )
    const run = await stage.run(lone())
    expect(lastWords(stage.calls('lead')[1]).length).toBeLessThan(7000)
    expect(run.output).toHaveLength(30_000)
  })
})

describe('a tool', () => {
  const looker = lone({ tools: ['shop/look'], timeout: 30 })

  test('that returns an error is shown to the model', async () => {
    const stage = await setStage({ a: [call('look'), 'Not there'] })
    stage.onTool = () => ({ type: 'returned', output: 'No such row.', isError: true })
    const run = await stage.run(looker)
    expect(lastWords(stage.calls('a')[1])).toContain('No such row.')
    expect(run.state.crashes).toEqual([])
  })

  test('that falls silent is a crash', async () => {
    const stage = await setStage({ a: [call('look'), 'Without it'] })
    stage.onTool = () => {
      setImmediate(() => stage.clock.advance(30_000))
      return new Promise(() => {})
    }
    const run = await stage.run(looker)
    expect(run.state.crashes).toMatchObject([{ node: 'a', reason: 'shop/look gave no answer in 30s (timeout).' }])
  })
})

describe('Treeline itself', () => {
  test('stopping uses no restart or retry, and only the calls in flight are sent again', async () => {
    const stage = await setStage({ b: [HOLD, 'Again'] })
    const run = await stage.start(deepTree({ children: ['a', 'b'], maxRestarts: 0 }, { b: { retries: 0 } }))
    const held = await stage.call('b')
    await run.until(() => run.brief('a').status === 'accepted')
    await stage.restart(24 * 3_600_000)
    await run.settled()

    expect(run.status).toBe('succeeded')
    expect(stage.calls('b').map(({ body }) => body)).toEqual([held.body, held.body])
    expect(['a', 'lead', 'middle', 'top'].map((node) => stage.calls(node).length)).toEqual([1, 2, 2, 2])
    expect(run.brief('top').account.elapsed).toBe(0)
  })
})

test("a person's retry goes back to a model that was away before the last one", async () => {
  const stage = await setStage({ a: [status(503), status(503), ({ model }) => model] })
  const run = await stage.run(lone({ ...twoModels, retries: 0 }))
  await (await run.decide({ decision: 'retry' })).settled()
  expect(run.output).toBe('small')
})

test('a server whose window holds the prompt, but not all the room for a reply, is asked for less', async () => {
  const message =
    "This model's maximum context length is 4096 tokens. You requested 200 in the messages, 8192 in the completion."
  const stage = await setStage({ a: [status(400, { message }), 'It fits'] })
  const run = await stage.run(lone())
  expect(run.brief('a').attempt.calls.map(({ start }) => start.maxOutputTokens)).toEqual([8192, 2048])
  expect(run.output).toBe('It fits')
})
