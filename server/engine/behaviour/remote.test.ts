import { describe, expect, test } from 'vitest'
import { nextAlarm } from '@/server/core/run/decide/timers'
import { markRestored } from '@/server/core/run/restore'
import { call, delegate, forward, HOLD, lastWords } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

/** `partner` is a write that needs approval, `trusted` one that does not, and `reader` is read-only. */
const withRemote = (remote, a = {}, lead = {}) => deepTree({ children: ['a'], ...lead }, { a: { remote, ...a } })
const returned = (output, more = {}) => ({ type: 'returned', output, ...more })
const asks = (question) => returned(question, { thread: { context: 'talk', waitingTask: 'task-1' } })
const never = () => new Promise(() => {})
const sent = (stage) => stage.toolCalls.map(({ args }) => args.message)

/** The agent's replies, in order. The last is repeated. */
async function stageWith(replies, cast = {}) {
  const stage = await setStage(cast)
  stage.onTool = () => replies[Math.min(stage.toolCalls.length, replies.length) - 1]
  return stage
}

describe('a brief', () => {
  test('waits for approval, goes as edited, and its result is handed up with no model call of its own', async () => {
    const stage = await stageWith([returned('Shipped')])
    const run = await stage.run(withRemote('partner'))
    expect(run.escalations).toMatchObject([
      { kind: 'tool-approval', node: 'a', tool: 'partner/brief', args: { message: 'Task for a' } },
    ])
    expect(stage.toolCalls).toEqual([])

    await (await run.decide({ decision: 'approve', args: { message: 'Ship one only' } })).settled()
    expect([run.output, sent(stage), stage.calls('a')]).toEqual(['Shipped', ['Ship one only'], []])
  })

  test('carries its inputs, instructions, schema and only its own attachments', async () => {
    const attachments = ['one.txt', 'two.txt'].map((name) => ({ name, mediaType: 'text/plain', data: 'aGk=' }))
    const task = { to: 'a', inputs: 'Order 7', uses: ['two.txt'] }
    const cast = {
      top: [delegate({ to: 'middle', uses: ['brief'] }), forward('middle')],
      middle: [delegate({ to: 'lead', uses: ['brief'] }), forward('lead')],
      lead: [delegate(task), forward('a')],
    }
    const stage = await stageWith([returned('```json\n{"id": 7}\n```')], cast)
    const settings = { instructions: 'Be brief.', checks: [{ schema: { required: ['id'] } }] }
    const run = await stage.run(withRemote('partner', settings), { attachments })
    const args = { ...run.escalations[0].args, attachments: ['one.txt', 'two.txt'] }
    await (await run.decide({ decision: 'approve', args })).settled()

    expect(sent(stage)[0]).toMatch(/^Task for a.*Order 7.*Be brief\..*"required":\["id"\]/s)
    expect([run.output, stage.toolCalls[0].files]).toEqual(['{"id": 7}', [attachments[1]]])
  })

  test.for([
    ['is rejected', 'partner', 'The brief to a was rejected. Not today.'],
    ['cannot be done', 'trusted', 'a could not do it: No such order.'],
  ])('that %s is a failed result, and no crash', async ([, remote, reason]) => {
    const run = await (await stageWith([returned('No such order.', { isError: true })])).run(withRemote(remote))
    if (remote === 'partner') await (await run.decide({ decision: 'reject', note: 'Not today.' })).settled()
    expect([run.brief('a').settlement.reason, run.state.crashes]).toEqual([reason, []])
  })

  test('is sent back whole with its corrections, in the same conversation, until its revisions are used up', async () => {
    const stage = await stageWith([returned('Wrong', { thread: { context: 'talk' } })])
    const tree = {
      ...withRemote('trusted', { checks: [{ contains: 'Right' }], maxRevisions: 1 }),
      model: ['near/small', 'far/large'],
    }
    const run = await stage.run(tree)
    expect(stage.toolCalls.map(({ thread }) => thread.context)).toEqual([undefined, 'talk'])
    expect(sent(stage)[1]).toMatch(/^Task for a.*Wrong.*must contain "Right".*do not do it again/s)
    expect(run.brief('a').settlement.reason).toMatch('used up its 1 revision')
  })

  test('needs approval again when its supervisor revises it', async () => {
    const cast = { lead: [delegate('a'), call('revise', { id: 'a', corrections: 'Two, not one.' }), forward('a')] }
    const stage = await stageWith([returned('One'), returned('Two')], cast)
    const run = await stage.run(withRemote('partner'))
    await (await run.decide({ decision: 'approve' })).settled()
    expect(run.escalations[0].args.message).toMatch('Two, not one.')
    await (await run.decide({ decision: 'approve' })).settled()
    expect(run.output).toBe('Two')
  })

  test('is not sent once the run has used its time', async () => {
    const stage = await setStage()
    stage.onTool = () => {
      stage.clock.advance(61_000)
      return returned('Slow')
    }
    const agents = { a: { remote: 'reader' }, b: { remote: 'reader' } }
    const run = await stage.run(deepTree({ mode: 'pipeline', children: ['a', 'b'] }, agents, { limits: { time: 60 } }))
    expect([run.escalations[0].limit, stage.toolCalls.length]).toEqual(['time', 1])
  })
})

test('a remote agent can be a checker', async () => {
  const stage = await stageWith([returned('{"pass": false, "corrections": "Cite it."}'), returned('{"pass": true}')], {
    a: ['Draft', lastWords],
  })
  const run = await stage.run(
    deepTree({ children: ['a'] }, { a: { checks: [{ agent: 'audit' }] }, audit: { remote: 'reader' } }),
  )
  expect(sent(stage)[0]).toMatch(/Draft.*Your result is a verdict/s)
  expect(run.output).toMatch('Cite it.')
})

describe('a question', () => {
  test('goes to a person, outlives a restart, and its answer needs no second approval', async () => {
    const stage = await stageWith([asks('Which address?'), returned('Shipped home')])
    const run = await stage.run(withRemote('partner'))
    await (await run.decide({ decision: 'approve' })).settled()
    expect(run.escalations).toMatchObject([{ kind: 'question', node: 'a', question: 'Which address?' }])

    await stage.restart()
    await (await run.decide({ decision: 'answer', text: 'Home' })).settled()
    expect(stage.toolCalls[1]).toMatchObject({ args: { message: 'Home' }, thread: { waitingTask: 'task-1' } })
    expect(run.output).toBe('Shipped home')
  })

  test('fails the brief when its deadline passes', async () => {
    const run = await (await stageWith([asks('Which?')])).start(withRemote('reader', { deadline: 60 }))
    await run.until(() => run.briefs('a')[0]?.settlement)
    expect(run.brief('a').settlement.reason).toMatch('nobody answered in time')
  })

  test('is not asked again by redone work, nor taken for the result by a fork', async () => {
    const stage = await stageWith([asks('Which?'), returned('Shipped')], { b: [HOLD, 'Done'] })
    const lead = { mode: 'pipeline', strategy: 'one-for-all', children: ['a', 'b'] }
    const run = await stage.run(deepTree(lead, { a: { remote: 'trusted' } }))
    await run.decide({ decision: 'answer', text: 'Home' })
    await stage.call('b')
    await run.crash('b')
    await run.settled()
    expect([run.status, run.brief('a').attempts.length, run.brief('a').result.text]).toEqual([
      'succeeded',
      2,
      'Shipped',
    ])

    const fork = await run.fork({ seq: run.brief('a').id })
    expect(fork.escalations).toMatchObject([{ kind: 'question', question: 'Which?' }])
    await (await fork.decide({ decision: 'answer', text: 'Home' })).settled()
    expect([fork.brief('a').result.text, sent(stage).length]).toEqual(['Shipped', 2])
  })
})

describe('when it is busy', () => {
  const busy = (retryAfter = 0, type = 'unsent') => ({ type, reason: 'Too many requests.', retryAfter })
  const waitsOf = (run) => run.events('tool.postponed').map(({ at, until }) => until - at)

  test('the brief goes again after a backoff, as it was approved and under its key, across a restart too', async () => {
    const stage = await stageWith([busy(), busy(20_000), returned('Shipped')])
    const run = await stage.run(withRemote('partner'))
    await run.decide({ decision: 'approve', args: { message: 'Ship one only' } })
    await run.until(() => waitsOf(run).length === 2)
    expect(run.status).toBe('running')
    await stage.restart(1000)
    await run.settled()

    expect([run.output, run.state.crashes, run.state.escalations.size]).toEqual(['Shipped', [], 1])
    expect(stage.toolCalls).toMatchObject(
      Array(3).fill({ key: stage.toolCalls[0].key, args: { message: 'Ship one only' } }),
    )
    const [first, second] = waitsOf(run)
    expect([first >= 500 && first <= 1000, second >= 20_000]).toEqual([true, true])
  })

  test('it is a crash once its retries are used up', async () => {
    const stage = await stageWith([busy(), busy(), returned('Shipped')])
    const run = await stage.run(withRemote('trusted', { retries: 1 }))
    expect([run.output, waitsOf(run).length, run.state.crashes.length]).toEqual(['Shipped', 1, 1])
  })

  test.for([
    ['reader', 2, []],
    ['trusted', 1, ['unknown-outcome']],
  ])('a brief that may have arrived goes again only if that is safe: %s', async ([remote, calls, kinds]) => {
    const stage = await stageWith([busy(0, 'lost'), returned('Found')])
    const run = await stage.run(withRemote(remote))
    expect([stage.toolCalls.length, run.escalations.map(({ kind }) => kind)]).toEqual([calls, kinds])
  })

  test('a cancel ends the wait, and nothing more is sent', async () => {
    const stage = await stageWith([busy()])
    const run = await stage.start(withRemote('trusted'))
    await run.until(() => waitsOf(run).length > 0)
    await stage.engine.cancel(run.id, 'owner')
    await run.settled()
    expect([nextAlarm(run.state, stage.clock.now()), stage.toolCalls.length]).toEqual([undefined, 1])
  })

  test('no wait runs past the time limit', async () => {
    const stage = await stageWith([busy(60_000), returned('Shipped')])
    expect(waitsOf(await stage.run({ ...withRemote('trusted'), limits: { time: 30 } }))).toEqual([])
  })

  test('a restored run asks before it sends the brief again', async () => {
    const stage = await stageWith([busy()])
    const run = await stage.start(withRemote('trusted'))
    await run.until(() => waitsOf(run).length > 0)
    markRestored(run.state, stage.clock.now())
    expect([run.status, run.escalations[0].kind, nextAlarm(run.state, 0)]).toEqual([
      'waiting',
      'tool-approval',
      undefined,
    ])
  })
})

describe('when it dies', () => {
  const lost = { type: 'lost', reason: 'It hung up.' }

  test('a read-only one is restarted and briefed again', async () => {
    const stage = await stageWith([lost, returned('Found')])
    const run = await stage.run(withRemote('reader'))
    expect([run.output, run.state.crashes.length, sent(stage)]).toEqual(['Found', 1, ['Task for a', 'Task for a']])
  })

  test.for([
    [{ decision: 'answer', text: 'It was shipped.' }, 'It was shipped.', 1],
    [{ decision: 'retry' }, 'Shipped', 2],
  ])('any other is a crash whose outcome a person settles: %j', async ([decision, output, calls]) => {
    const stage = await stageWith([lost, returned('Shipped')])
    const run = await stage.run(withRemote('trusted'))
    expect([run.escalations[0].kind, run.state.crashes.length]).toEqual(['unknown-outcome', 1])
    await (await run.decide(decision)).settled()
    expect([run.output, stage.toolCalls.length]).toEqual([output, calls])
  })

  test('silence for its timeout counts as death', async () => {
    const stage = await stageWith([never(), returned('Found')])
    const run = await stage.start(withRemote('reader', { timeout: 30 }))
    await run.until(() => run.state.toolsInFlight.size > 0)
    stage.clock.advance(30_000)
    await run.settled()
    expect([run.state.crashes[0].reason, run.output]).toEqual([
      'reader/brief gave no answer in 30s (timeout).',
      'Found',
    ])
  })
})

test('after the Crash button, a brief that was sent finishes, and its result stands', async () => {
  let finish = (_outcome) => {}
  const stage = await stageWith([new Promise((resolve) => (finish = resolve))])
  const run = await stage.start(withRemote('trusted'))
  await run.until(() => run.state.toolsInFlight.size > 0)
  await run.crash('a')
  finish(returned('Shipped'))
  expect([(await run.settled()).output, stage.toolCalls.length]).toEqual(['Shipped', 1])
})

test('another try at a brief that failed tells the agent of the first, and a person must allow it', async () => {
  const stage = await stageWith([returned('Out of stock.', { isError: true }), returned('Shipped')])
  const run = await stage.run({ agents: { a: { remote: 'trusted' } } })
  await (await run.decide({ decision: 'retry' })).settled()
  expect(run.escalations).toMatchObject([{ kind: 'tool-approval', earlier: { output: 'Out of stock.' } }])
  await (await run.decide({ decision: 'approve' })).settled()
  expect([run.output, sent(stage)[1]]).toEqual(['Shipped', expect.stringMatching(/already_happened.*Out of stock/s)])
})

test('a rehearsal asks for the approval, and calls nothing', async () => {
  const stage = await setStage()
  const run = await stage.run(withRemote('unknown', { checks: [{ schema: { required: ['id'] } }] }), { rehearse: true })
  await (await run.decide({ decision: 'approve' })).settled()
  expect([run.status, JSON.parse(run.brief('a').result.text), stage.toolCalls]).toEqual([
    'succeeded',
    { id: 'string' },
    [],
  ])
})

test.for([
  ['unknown', 'there is no such connection'],
  ['shop', 'that connection is not an agent'],
])('a run does not start with remote: %s', async ([remote, cause]) => {
  await expect((await setStage()).start(withRemote(remote))).rejects.toThrow(
    `a is the remote agent "${remote}", but ${cause}`,
  )
})
