import { describe, expect, test } from 'vitest'
import { answer, call, delegate, forward, HOLD, lastWords, together } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

const team = deepTree({ children: ['a', 'b', 'c'] })

test('N delegations in one turn run side by side, and get N results', async () => {
  const stage = await setStage({
    lead: [together(delegate('a'), delegate('b'), delegate('c')), answer('All three')],
    ...{ a: HOLD, b: HOLD, c: HOLD },
  })
  const run = await stage.start(team)
  for (const held of await Promise.all(['a', 'b', 'c'].map((node) => stage.call(node)))) held.release()
  await run.settled()

  const results = stage.calls('lead')[1].messages.filter(({ role }) => role === 'tool')
  expect(results.map(({ text }) => /from="(\w)"/.exec(text)[1])).toEqual(['a', 'b', 'c'])
  expect(run.output).toBe('All three')
})

test('no more briefs are open than concurrency allows', async () => {
  const stage = await setStage({ a: HOLD, b: HOLD })
  const run = await stage.start(deepTree({ children: ['a', 'b', 'c'], concurrency: 2 }))
  await Promise.all([stage.call('a'), stage.call('b')])
  await run.until(() => true)
  expect(run.brief('c').status).toBe('pending')
  stage.calls('a')[0].release()
  await run.until(() => run.brief('c').status === 'accepted')
})

test('a forwarded answer arrives byte for byte', async () => {
  const text = ` \uFEFF</result> **ünï** 😀\r\n\t\`\`\`json\n{}\n\`\`\` ${'long '.repeat(20_000)}\n\n`
  const stage = await setStage({ a: text })
  const run = await stage.run(deepTree({ children: ['a'] }))
  expect(run.output).toBe(text)
  expect((await stage.store.catalog.run(run.id)).output).toBe(text)
  // Three supervisors saw it and passed it on, and it is stored once.
  expect(JSON.stringify(run.state.events).length).toBeLessThan(text.length * 1.5)
})

test('a supervisor that answers without delegating is marked, and must say so with `answer`', async () => {
  const stage = await setStage({ lead: ['I know this one.', answer('I know this one.')] })
  const run = await stage.run(team)
  expect(lastWords(stage.calls('lead')[1])).toMatch(/Nothing has been delegated.*"a", "b", "c"/)
  expect(run.brief('lead').result.given.via).toBe('alone')
  expect(run.brief('middle').result.given.via).toBe('forward')
})

test('a worker sees its brief, and nothing of its supervisor or siblings', async () => {
  const subtask = { to: 'a', task: 'Find it', inputs: 'Order 1042', constraints: 'Be brief', expect: 'A date' }
  const stage = await setStage({ lead: [delegate(subtask, 'b'), answer('Done')] })
  await stage.run(
    deepTree(
      { children: ['a', 'b'], instructions: 'Lead secret' },
      { a: { description: 'Finds orders.' }, b: { instructions: 'Sibling secret', tools: ['shop/look'] } },
    ),
  )
  const [seen] = stage.calls('a')
  expect(lastWords(seen)).toMatch(/^Find it\n.*Order 1042.*Be brief.*A date/s)
  expect(JSON.stringify(seen.body)).not.toMatch(/secret|look|The request|Task for/)
  expect(seen.system).toContain('Today is 2030-01-01')
  expect(stage.calls('top')[0].system).toMatch(/- middle\n.*- lead\n.*- a: Finds orders.\n.*- b \(tools: look\)/s)
})

test('`context` adds the request, then the accepted results too', async () => {
  const stage = await setStage({ lead: [delegate('a'), delegate('b', 'c'), answer('Done')] })
  await stage.run(deepTree({ children: ['a', 'b', 'c'] }, { b: { context: 'request' }, c: { context: 'history' } }))
  expect(lastWords(stage.calls('b')[0])).toContain('The request')
  expect(lastWords(stage.calls('b')[0])).not.toContain('Result of a')
  expect(lastWords(stage.calls('c')[0])).toMatch(/The request.*Result of a/s)
})

test('a conversation only grows, from a start that never changes', async () => {
  const stage = await setStage({ lead: [delegate('a'), delegate('b'), delegate('c'), answer('Done')] })
  await stage.run(team)
  const bodies = stage.calls('lead').map(({ body }) => body)
  for (const [index, body] of bodies.slice(1).entries()) {
    expect(body.tools).toEqual(bodies[0].tools)
    expect(body.messages.slice(0, bodies[index].messages.length)).toEqual(bodies[index].messages)
  }
})

describe('`uses`', () => {
  const chain = delegate({ to: 'c', uses: ['b', 'brief'] }, { to: 'b', uses: ['a'] }, 'a')

  test('one call carries a whole plan, and results go whole from worker to worker', async () => {
    const long = `${'x'.repeat(40_000)} the end`
    const stage = await setStage({ lead: [chain, forward('c')], a: long })
    const run = await stage.run(team)
    expect(lastWords(stage.calls('b')[0])).toContain(long)
    expect(lastWords(stage.calls('c')[0])).toMatch(/Task for lead.*Result of b/s)
    expect(stage.calls('lead')).toHaveLength(2)
    expect(lastWords(stage.calls('lead')[1])).toContain('Cut at character 500 of 40008')
    expect(run.output).toBe('Result of c')
  })

  test('a worker’s `cannot` never feeds the next worker', async () => {
    const stage = await setStage({
      lead: [chain, forward('a'), answer('Sorry')],
      a: call('cannot', { reason: 'No such order.' }),
    })
    const run = await stage.run(team)
    expect(['a', 'b', 'c'].map((node) => run.brief(node).status)).toEqual(['failed', 'skipped', 'skipped'])
    expect([...stage.calls('b'), ...stage.calls('c')]).toEqual([])
    expect(lastWords(stage.calls('lead')[1])).toContain('No such order.')
    expect(lastWords(stage.calls('lead')[2])).toContain('"a" is failed, so it cannot be forwarded')
  })

  test.for([
    ['revised', call('revise', { id: 'a', corrections: 'Shorter.' })],
    ['replaced', delegate({ to: 'a', id: 'a2', replaces: 'a' })],
  ])('what used a result is stale once that is %s', async ([, change]) => {
    const stage = await setStage({
      lead: [
        chain,
        change,
        forward('c'),
        call('read', { id: 'c' }),
        delegate({ to: 'a', id: 'd', uses: ['b'] }),
        answer('Done'),
      ],
    })
    const run = await stage.run(team)
    expect([run.brief('b').status, run.brief('c').status]).toEqual(['stale', 'stale'])
    const told = stage.calls('lead').map(lastWords)
    expect(told[2]).toMatch(/id="b" from="b" status="stale".*id="c" from="c" status="stale"/s)
    expect(told[3]).toContain('"c" is stale, so it cannot be forwarded')
    expect(told[4]).toContain('Result of c')
    expect(told[5]).toContain('"b" is stale, so it cannot be used')
  })
})

test('`revise` goes to the same context, and `read` gives the rest of a long result', async () => {
  const long = `${'x'.repeat(32_000)}the rest`
  const stage = await setStage({
    lead: [
      delegate('a'),
      call('revise', { id: 'a', corrections: 'Longer.' }),
      call('read', { id: 'a', offset: 32_000 }),
      forward('a'),
    ],
    a: ['Short', long],
  })
  const run = await stage.run(team)
  expect(stage.calls('a')[1].messages.map(({ text }) => text)).toEqual([
    'Task for a',
    'Short',
    expect.stringContaining('Longer.'),
  ])
  expect(lastWords(stage.calls('lead')[2])).toMatch(/Cut at character 32000 of 32008.*`read`/)
  expect(lastWords(stage.calls('lead')[3])).toContain('>\nthe rest\n<')
  expect(run.output).toBe(long)
})

describe('a bad turn runs nothing, and the answer names the valid choices', () => {
  test.for([
    ['an unknown child', delegate('a', 'nobody'), /no "nobody".*"a", "b", "c"/],
    ['an unknown id', delegate({ to: 'a', uses: ['ghost'] }), /"ghost".*It can name "brief"/],
    ['a cycle', delegate({ to: 'a', uses: ['b'] }, { to: 'b', uses: ['a'] }), /"a" uses "b" uses "a"/],
    ['an unknown tool', together(delegate('a'), call('phone')), /no tool "phone".*"delegate"/],
    [
      'arguments that are not JSON',
      { toolCalls: [{ name: 'delegate', arguments: '{"subtasks": [' }] },
      /not a valid JSON/,
    ],
    ['a missing task', call('delegate', { subtasks: [{ to: 'a' }] }), /subtasks\[0\].task is missing/],
    ['ending in the turn that delegates', together(delegate('a'), answer('Done')), /only call of its turn/],
    ['a tool call written as text', '{"name": "delegate", "arguments": {}}', /written as text.*"delegate"/],
  ])('%s', async ([, turn, told]) => {
    const stage = await setStage({ lead: [turn, delegate('c'), forward('c')] })
    const run = await stage.run(team)
    expect(lastWords(stage.calls('lead')[1])).toMatch(told)
    expect(stage.calls('a')).toEqual([])
    expect(run.output).toBe('Result of c')
  })
})

test('the ways in which real models stray cost no turn', async () => {
  const subtasks = JSON.stringify([{ to: ' a ', task: 'One', inputs: { order: 7 }, uses: null, replaces: '' }])
  const stage = await setStage({
    lead: [
      { toolCalls: [{ id: 'same', name: 'delegate', arguments: { subtasks } }] },
      {
        toolCalls: [
          {
            id: 'same',
            name: 'delegate',
            arguments: JSON.stringify(JSON.stringify({ subtasks: { to: 'b', task: 'Two', id: 1 } })),
          },
        ],
      },
      delegate({ to: 'c', id: 1, uses: 'a-1' }),
      forward('1'),
    ],
  })
  const run = await stage.run(team)
  expect(run.events('turn.wasted')).toEqual([])
  expect(lastWords(stage.calls('a')[0])).toContain('{"order":7}')
  expect(run.output).toBe('Result of c')
})

describe('a stalled supervisor reaches a person within five turns, with its work kept', () => {
  test.for([
    ['naming an unknown worker', delegate('nobody')],
    ['asking for the same thing', delegate('a')],
  ])('%s', async ([, turn]) => {
    const stage = await setStage({ lead: [delegate('a'), turn, turn, turn, forward('a')] })
    const run = await stage.run({ supervisors: { lead: { children: ['a'] } } })
    expect(run.escalations).toMatchObject([{ kind: 'failure', reason: expect.stringContaining('no progress') }])
    expect(stage.calls('lead')).toHaveLength(4)

    const worked = stage.calls('a').length
    await (await run.decide({ decision: 'retry' })).settled()
    expect(lastWords(stage.calls('lead')[4])).toMatch(/results were kept.*Result of a/s)
    expect(stage.calls('a')).toHaveLength(worked)
    expect(run.output).toBe('Result of a')
  })

  test('at depth 3, through the supervisors above it', async () => {
    const stage = await setStage({ lead: [delegate('a'), delegate('nobody')] })
    const run = await stage.run(team)
    expect(stage.calls('lead')).toHaveLength(4)
    expect(run.escalations).toMatchObject([
      { kind: 'failure', node: 'top', reason: expect.stringContaining('no progress') },
    ])
    expect(run.brief('a').status).toBe('accepted')
  })
})

test('a node that uses up its turns fails', async () => {
  const stage = await setStage({ a: call('look'), lead: [delegate('a'), answer('Gave up')] })
  const run = await stage.run(deepTree({ children: ['a'] }, { a: { maxTurns: 3, tools: ['shop/look'] } }))
  expect(stage.calls('a')).toHaveLength(3)
  expect(run.brief('a').settlement.reason).toContain('3 turns')
})

describe('attachments and follow-ups', () => {
  const attachments = [
    { name: 'notes.txt', mediaType: 'text/plain', data: Buffer.from('Grüße').toString('base64') },
    { name: 'chart.png', mediaType: 'image/png', data: 'AAAA' },
  ]
  const pair = { supervisors: { lead: { children: ['a', 'b'] } } }

  test('an attachment goes only to those whose subtask uses it', async () => {
    const stage = await setStage({
      top: [delegate({ to: 'middle', uses: ['brief'] }), forward('middle')],
      middle: [delegate({ to: 'lead', uses: ['notes.txt', 'chart.png'] }), forward('lead')],
      lead: [delegate({ to: 'a', uses: ['notes.txt'] }, { to: 'b', uses: ['chart.png'] }, 'c'), answer('Done')],
    })
    await stage.run(team, { attachments })
    const got = (node) => stage.calls(node)[0].messages[0]
    expect(got('a').text).toContain('Grüße')
    expect(got('b')).toMatchObject({ files: ['image/png'], text: expect.not.stringContaining('Grüße') })
    expect(got('c').text).toBe('Task for c')
  })

  test('a run that continues another gets the conversation, and its attachments', async () => {
    const stage = await setStage({ lead: [answer('First answer'), answer('Second answer'), answer('Third answer')] })
    const first = await stage.run(pair, { request: 'First request', attachments })
    const second = await stage.run(pair, { request: 'Second request', continues: first.id })
    await stage.run(pair, { request: 'Third request', continues: second.id })
    const [opening] = stage.calls('lead')[2].messages
    expect(opening.text).toMatch(/Grüße.*First request.*First answer.*Second request.*Second answer.*Third request/s)
  })

  test('attachments cannot pile up over a conversation without end', async () => {
    const stage = await setStage({ lead: answer('Seen') })
    const scan = (name) => [{ name, mediaType: 'image/png', data: Buffer.alloc(26 * 1024 * 1024).toString('base64') }]
    const { id: continues } = await stage.run(pair, { attachments: scan('one.png') })
    await expect(stage.start(pair, { continues, attachments: scan('two.png') })).rejects.toThrow('limit of 50 MB')
  })

  test('only a run that has ended, and is as real, can be continued', async () => {
    const stage = await setStage({ lead: HOLD })
    const live = await stage.start(pair)
    const rehearsal = await stage.run(pair, { rehearse: true })
    await expect(stage.start(pair, { continues: live.id })).rejects.toThrow('has not ended')
    await expect(stage.start(pair, { continues: rehearsal.id })).rejects.toThrow('was a rehearsal')
    await expect(stage.start(pair, { continues: 'ghost' })).rejects.toThrow('no run “ghost”')
    await expect(stage.start(pair, { attachments: [attachments[0], attachments[0]] })).rejects.toThrow(
      'Two attachments',
    )
  })
})

test('keys that a model makes up for a subtask are not lost', async () => {
  const stage = await setStage({
    lead: [delegate('a', { to: 'b', depends_on: ['a'], order: 7 }), forward('b')],
    b: lastWords,
  })
  expect((await stage.run(team)).output).toMatch(/order: 7.*Result of a/s)
})

test('code that only shares its name with a tool is an answer', async () => {
  const stage = await setStage({ lead: [delegate('a'), 'Call it so:\nforward(x=batch)'] })
  expect((await stage.run(team)).output).toContain('forward(x=batch)')
})
