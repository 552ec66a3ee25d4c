import { describe, expect, test } from 'vitest'
import { markRestored } from '@/server/core/run/restore'
import { answer, call, delegate, forward, HOLD, lastWords, together } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

const args = { intent: 'order 7', cents: 500 }
const reworded = { ...args, memo: 'In other words' }
const shopper = (a = {}, b = {}) =>
  deepTree({ children: ['a', 'b'] }, { a: { tools: ['shop/*'], ...a }, b: { tools: ['shop/*'], ...b } })
const onlyA = (request) => (request.messages.length === 1 ? delegate('a') : forward('a'))

describe('approval', () => {
  test('a write waits for it, and edited arguments are validated and are what runs', async () => {
    const stage = await setStage({ lead: onlyA, a: [call('pay', args), lastWords] })
    const run = await stage.run(shopper())
    expect(run.escalations).toMatchObject([
      { kind: 'tool-approval', node: 'a', tool: 'shop/pay', args, task: 'Task for a' },
    ])
    await expect(run.decide({ decision: 'approve', args: { ...args, cents: 'ten' } })).rejects.toThrow(
      'cents must be an integer',
    )
    expect(stage.toolCalls).toEqual([])

    await (await run.decide({ decision: 'approve', args: { ...args, cents: 300 } })).settled()
    expect(stage.toolCalls).toMatchObject([{ args: { cents: 300 } }])
    expect(run.output).toMatch(/changed the arguments.*300.*Receipt 1/s)
    expect(lastWords(stage.calls('lead')[1])).toMatch(/<writes id="a">.*"cents":300.*was done/s)
  })

  test('a rejection answers the call with its note, and the other calls of the turn still get their results', async () => {
    const stage = await setStage({ lead: onlyA, a: [together(call('pay', args), call('look')), 'Not paid'] })
    const run = await stage.run(shopper())
    await (await run.decide({ decision: 'reject', note: 'Too much.' })).settled()
    expect(stage.calls('a')[1].messages.slice(-2)).toMatchObject([
      { text: expect.stringContaining('Too much.') },
      { text: 'Receipt 1' },
    ])
    expect(stage.toolCalls).toMatchObject([{ tool: 'shop/look' }])
  })

  test.for([
    ['a small refund runs', {}, call('refund', args), 'succeeded'],
    ['a large one waits', {}, call('refund', { ...args, cents: 2001 }), 'waiting'],
    ['a tree can add one', { tools: ['shop/*', { use: 'shop/look', approval: 'required' }] }, call('look'), 'waiting'],
  ])('%s', async ([, settings, turn, status]) => {
    const run = await (await setStage({ lead: onlyA, a: [turn, 'Done'] })).run(shopper(settings))
    expect(run.status).toBe(status)
  })

  test('a worker can call only its own tools, with arguments that fit', async () => {
    const stage = await setStage({ lead: onlyA, a: [call('note', args), call('refund', { cents: 1 }), 'Done'] })
    await stage.run(shopper({ tools: ['shop/refund'] }))
    expect(stage.calls('a').slice(1).map(lastWords)).toEqual([
      expect.stringContaining('no tool "note"'),
      expect.stringContaining('intent is missing'),
    ])
    expect(stage.toolCalls).toEqual([])
  })

  test('one that is unused is withdrawn with its brief', async () => {
    const stage = await setStage({ lead: onlyA, a: [call('pay', args), 'Done'] })
    const run = await stage.run(shopper())
    const [approval] = run.escalations
    await run.crash('a')
    await expect(run.decide({ decision: 'approve' }, approval)).rejects.toMatchObject({ code: 'conflict' })
    expect(stage.toolCalls).toEqual([])
  })
})

describe.for(['a', 'lead', 'middle'])('after a crash of %s, redone work', (crashed) => {
  async function redo(first, second, decision) {
    const stage = await setStage({ lead: onlyA, a: [first, HOLD, ...second, lastWords] })
    const run = await stage.start(shopper())
    if (decision) await (await run.settled()).decide(decision)
    await stage.call('a', 1)
    await run.crash(crashed)
    return { stage, run: await run.settled() }
  }

  test('is told of the write, and gets its recorded result if it repeats it', async () => {
    const { stage, run } = await redo(call('note', args), [call('note', { cents: 500, intent: 'order 7' })])
    expect(lastWords(stage.calls('a')[2])).toMatch(/already_happened.*note .*order 7.*Receipt 1/s)
    expect(run.output).toMatch(/done before.*Receipt 1/s)
    expect(stage.toolCalls).toHaveLength(1)
  })

  test('gets that result only once', async () => {
    const { run } = await redo(call('note', args), [call('note', args), call('note', args)])
    expect(run.escalations).toMatchObject([{ kind: 'tool-approval' }])
  })

  test.for([args, reworded])('matches the arguments as proposed or as edited: %j', async (repeated) => {
    const { stage, run } = await redo(call('pay', args), [call('pay', repeated)], {
      decision: 'approve',
      args: reworded,
    })
    expect([run.status, stage.toolCalls.length]).toEqual(['succeeded', 1])
  })

  test('goes to a person if it rewords it, even though it is auto-approved', async () => {
    const { stage, run } = await redo(call('note', args), [call('note', reworded)])
    expect(run.escalations).toMatchObject([{ args: reworded, earlier: { args, output: 'Receipt 1' } }])
    expect(stage.toolCalls).toHaveLength(1)
  })

  test('is refused what was rejected, without asking again', async () => {
    const { run } = await redo(call('pay', args), [call('pay', args)], { decision: 'reject', note: 'Never.' })
    expect([run.output, run.events('escalation.opened').length]).toEqual([expect.stringContaining('Never.'), 1])
  })

  test('simply runs an idempotent tool again', async () => {
    const { stage, run } = await redo(call('mark'), [call('mark')])
    expect([run.status, stage.toolCalls.length]).toEqual(['succeeded', 2])
  })
})

describe('a reworded write goes to a person', () => {
  const twice = [call('note', args), 'Noted', call('note', reworded), 'Noted']

  test.for([
    [
      'in work that `replaces` another',
      { lead: [delegate('a'), delegate({ to: 'a', id: 'again', replaces: 'a' })], a: twice },
      {},
    ],
    ['in a brief that is given again in the same words', { lead: delegate('a'), a: twice }, {}],
    [
      'under the id of a brief that failed',
      { lead: [delegate('a'), delegate({ to: 'a', task: 'Try harder' })], a: twice.with(1, call('cannot')) },
      {},
    ],
    [
      'after a change of model',
      { lead: onlyA, a: twice },
      { model: ['near/small', 'far/large'], maxRevisions: 0, checks: [{ contains: 'Never' }] },
    ],
  ])('%s', async ([, cast, settings]) => {
    const stage = await setStage(cast)
    const run = await stage.run(shopper(settings))
    expect(run.escalations).toMatchObject([{ kind: 'tool-approval', earlier: { args } }])
    expect(stage.toolCalls).toHaveLength(1)
  })
})

test.for([
  [args, 'waiting'],
  [reworded, 'succeeded'],
])('from an unrelated brief, only an identical write goes to a person: %j', async ([second, status]) => {
  const stage = await setStage({
    lead: [delegate('a'), delegate('b'), answer('Done')],
    a: [call('note', args), 'Noted'],
    b: [call('note', second), 'Noted'],
  })
  expect((await stage.run(shopper())).status).toBe(status)
})

describe('a write that has been sent', () => {
  async function sendWrite() {
    const stage = await setStage({ lead: onlyA, a: [call('note', args), lastWords] })
    const sent = new Promise((resolve) => {
      stage.onTool = () => new Promise(resolve)
    })
    const run = await stage.start(shopper())
    return { stage, run, finish: await sent }
  }

  test('is left to finish after a crash, and the fresh context waits for it', async () => {
    const { run, finish } = await sendWrite()
    await run.crash('a')
    expect(run.brief('a').status).toBe('pending')
    finish({ type: 'returned', output: 'Late receipt' })
    expect((await run.settled()).output).toContain('Late receipt')
  })

  test('is recorded even after a cancel', async () => {
    const { stage, run, finish } = await sendWrite()
    await stage.engine.cancel(run.id, 'owner')
    finish({ type: 'returned', output: 'Late receipt' })
    await run.until(() => run.events('tool.returned').length > 0)
    expect(run.status).toBe('cancelled')
  })

  test.for([
    [{ decision: 'answer', text: 'It is in the ledger.' }, /already_happened.*It is in the ledger/s],
    [{ decision: 'retry' }, /^Task for a$/],
  ])('goes to a person if its outcome is unknown: %j', async ([decision, told]) => {
    const { stage, run, finish } = await sendWrite()
    finish({ type: 'lost', reason: 'Its server died.' })
    await run.settled()
    await run.crash('lead')
    expect(run.escalations).toMatchObject([{ kind: 'unknown-outcome', tool: 'shop/note', args }])
    expect(stage.calls('a')).toHaveLength(1)
    expect((await (await run.decide(decision)).settled()).output).toMatch(told)
  })
})

test('a write that is made again after its result was sent back goes to a person', async () => {
  const stage = await setStage({ lead: onlyA, a: [call('note', args), 'Noted', call('note', args)] })
  const run = await stage.run(shopper({ checks: [{ contains: 'Receipt' }] }))
  expect(lastWords(stage.calls('a')[2])).toContain('do not do it again')
  expect([run.escalations, stage.toolCalls.length]).toMatchObject([[{ earlier: { args } }], 1])
})

test('a follow-up is told of the writes before it, and an identical one goes to a person', async () => {
  const stage = await setStage({ solo: [call('note', args), 'Noted', 'You are welcome', call('note', args)] })
  const tree = { agents: { solo: { tools: ['shop/note'] } } }
  const second = await stage.run(tree, { continues: (await stage.run(tree)).id })
  const third = await stage.run(tree, { continues: second.id })
  expect(lastWords(stage.calls('solo')[3])).toMatch(/<writes>.*order 7.*Receipt 1/s)
  expect([third.escalations, stage.toolCalls.length]).toMatchObject([[{ earlier: { args } }], 1])
})

test('a restored run asks before it repeats even a write that is safe to repeat', async () => {
  const stage = await setStage({ solo: [call('mark', args), 'Marked'] })
  stage.onTool = () => new Promise(() => {})
  const run = await stage.start({ agents: { solo: { tools: ['shop/mark'] } } })
  await expect.poll(() => stage.toolCalls).toHaveLength(1)
  const { state } = await stage.open(run)
  await stage.store.journal.commit([{ runId: run.id, events: markRestored(state, stage.clock.now()) }])
  stage.onTool = () => ({ type: 'returned', output: 'Receipt' })
  const restarted = stage.restart()
  await new Promise(setImmediate)
  stage.clock.advance(5000)
  await restarted

  const restored = await stage.open(run)
  expect([restored.escalations, stage.toolCalls.length]).toMatchObject([[{ kind: 'tool-approval' }], 1])
  await (await restored.decide({ decision: 'approve' })).settled()
  expect([restored.output, stage.toolCalls.length]).toEqual(['Marked', 2])
})

test('a number that would be rounded is never sent', async () => {
  const rounded = { toolCalls: [{ name: 'note', arguments: '{"intent": 12345678901234567891, "cents": 1}' }] }
  const stage = await setStage({ lead: onlyA, a: [rounded, lastWords] })
  expect([(await stage.run(shopper())).output, stage.toolCalls]).toEqual([
    expect.stringContaining('too many digits'),
    [],
  ])
})
