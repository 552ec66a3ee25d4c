import { describe, expect, test } from 'vitest'
import { readTree } from '@/server/core/tree/read-tree'
import { answer, call, delegate, forward, HOLD, lastWords, together } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

const echo = (request) => `Did: ${request.messages[0].text}`
const counts = (stage, ...nodes) => nodes.map((node) => stage.calls(node).length)

function revision(file) {
  const yaml = JSON.stringify(file)
  return { yaml, tree: readTree(yaml).tree }
}

describe('a fork at depth 3', () => {
  const tree = deepTree({ children: ['find', 'write'] })
  const inTurn = (request) =>
    [delegate('find'), delegate({ to: 'write', uses: ['find'] })][(request.messages.length - 1) / 2] ?? forward('write')

  test('keeps what had finished, redoes the handoff with its new task, and pays only for that', async () => {
    const stage = await setStage({ lead: inTurn, write: echo })
    const original = await stage.run(tree)
    const journal = structuredClone(original.state.events)
    const fork = await original.fork({ seq: original.brief('write').id, task: 'Write it shorter' })

    expect(fork.output).toBe('Did: Write it shorter\n\n<input id="find">\nResult of find\n</input>')
    expect(counts(stage, 'find', 'write', 'lead', 'middle', 'top')).toEqual([1, 2, 4, 3, 3])
    expect(lastWords(stage.calls('lead')[3])).toMatch(/A person gave this subtask.*Write it shorter/s)
    expect(fork.usage.modelCalls).toBe(4)
    expect(await stage.store.catalog.run(fork.id)).toMatchObject({
      forkOf: { runId: original.id, seq: original.brief('write').id },
      usage: { modelCalls: 4 },
    })
    expect(await stage.store.journal.read(original.id)).toEqual(journal)
  })

  test('replaces the inputs, or removes them', async () => {
    const lead = [delegate({ to: 'write', inputs: 'Order 7' }), forward('write')]
    const original = await (await setStage({ lead, write: echo })).run(tree)
    const seq = original.brief('write').id
    expect((await original.fork({ seq, inputs: 'Order 8' })).output).toBe(
      'Did: Task for write\n\n<inputs>\nOrder 8\n</inputs>',
    )
    expect((await original.fork({ seq, inputs: '' })).output).toBe('Did: Task for write')
  })

  test('counts only its own spending on a kept handoff that is sent back', async () => {
    const revise = call('revise', { id: 'find', corrections: 'Again.' })
    const stage = await setStage({
      lead: [delegate('find'), delegate('write'), forward('write'), revise, forward('find')],
    })
    const original = await stage.run(tree)
    const fork = await original.fork({ seq: original.brief('write').id })
    expect([stage.calls('find').length, fork.brief('find').account.usage.modelCalls]).toEqual([2, 1])
  })

  test('from the last event of a handoff still redoes it', async () => {
    const stage = await setStage({ lead: inTurn })
    const original = await stage.run(tree)
    await original.fork({ seq: original.brief('write').settlement.seq })
    expect(counts(stage, 'find', 'write')).toEqual([1, 2])
  })

  test('with another request keeps nothing', async () => {
    const stage = await setStage({ lead: inTurn })
    const fork = await (await stage.run(tree)).fork({ seq: 1, task: 'Another request' })
    expect(counts(stage, 'find', 'write')).toEqual([2, 2])
    expect(stage.calls('top')[2].messages).toMatchObject([{ text: 'Another request' }])
    expect(await stage.store.catalog.run(fork.id)).toMatchObject({ request: 'Another request' })
  })

  test('can be forked, and survives a restart', async () => {
    const stage = await setStage({ lead: inTurn, write: [echo, echo, HOLD, echo] })
    const original = await stage.run(tree)
    const seq = original.brief('write').id
    const first = await original.fork({ seq, task: 'Second try' })
    const second = await stage.open(await stage.engine.fork(first.id, { seq, task: 'Third try' }))
    await stage.call('write', 2)
    await stage.restart()
    expect((await second.settled()).output).toMatch(/^Did: Third try/)
    expect(stage.calls('find')).toHaveLength(1)
  })

  test("uses a newer revision's instructions, and keeps the conversations that it leaves alone", async () => {
    const stage = await setStage({ lead: inTurn })
    const original = await stage.run(tree)
    const newer = deepTree({ children: ['find', 'write'] }, { write: { instructions: 'Be brief.' } })
    await original.fork({ seq: original.brief('write').id, revision: revision(newer) })
    expect(stage.calls('write')[1].system).toContain('Be brief.')
    expect(stage.calls('lead')[3].messages).toHaveLength(5)
  })

  test('gives a supervisor whose prompt has changed a fresh context, with the results', async () => {
    const stage = await setStage({ lead: [delegate('find', { to: 'write', uses: ['find'] }), forward('write')] })
    const original = await stage.run(tree)
    const newer = deepTree({ children: ['find', 'write'], instructions: 'Be strict.' })
    const fork = await original.fork({ seq: original.brief('write').id, revision: revision(newer) })
    const { system, messages } = stage.calls('lead')[2]
    expect(system).toContain('Be strict.')
    expect(messages).toMatchObject([{ text: expect.stringMatching(/Result of find.*Result of write/s) }])
    expect([fork.output, stage.calls('find').length]).toEqual(['Result of write', 1])
  })
})

describe('in a pipeline', () => {
  const pipeline = (...children) => ({
    supervisors: { top: { mode: 'pipeline', children: ['lead'] }, lead: { mode: 'pipeline', children } },
  })

  test('the steps before a handoff are kept, though all were issued at once', async () => {
    const stage = await setStage({ b: echo, c: echo })
    const original = await stage.run(pipeline('a', 'b', 'c'))
    const fork = await original.fork({ seq: original.brief('b').id, task: 'Mended' })
    expect(counts(stage, 'a', 'b', 'c')).toEqual([1, 2, 2])
    expect(fork.output).toMatch(/^Did: The request.*Did: Mended.*Result of a/s)
  })

  test('other steps mean that it starts over, so no task within it can be replaced', async () => {
    const stage = await setStage()
    const original = await stage.run(pipeline('a', 'b'))
    const request = { seq: original.brief('b').id, revision: revision(pipeline('first', 'a', 'b')) }
    await expect(original.fork({ ...request, task: 'Mended' })).rejects.toThrow('The team of lead has changed')
    expect((await original.fork(request)).output).toBe('Result of b')
    expect(counts(stage, 'first', 'a', 'b')).toEqual([1, 2, 2])
  })
})

describe("the original's writes", () => {
  const note = (intent) => call('note', { intent, cents: 1 })
  const tree = deepTree({ mode: 'pipeline', children: ['find', 'clerk'] }, { clerk: { tools: ['shop/*'] } })

  test('are told, and a repeat gets the recorded result, in a fork of a fork too', async () => {
    const stage = await setStage({ clerk: (request) => (request.messages.length > 1 ? lastWords(request) : note('a')) })
    const original = await stage.run(tree)
    const seq = original.brief('find').id
    const fork = await (await original.fork({ seq })).fork({ seq })
    expect(stage.toolCalls).toHaveLength(1)
    expect(stage.calls('clerk')[4].messages[0].text).toMatch(/already_happened.*Receipt 1/s)
    expect(fork.output).toBe('This was done before, and has not been done again.\n\nReceipt 1')
  })

  test('send a reworded one to a person, though it is auto-approved', async () => {
    const stage = await setStage({ clerk: [note('a'), 'Done', note('a, in other words')] })
    const original = await stage.run(tree)
    const fork = await original.fork({ seq: original.brief('clerk').id })
    expect(fork.escalations).toMatchObject([{ earlier: { args: { intent: 'a' }, output: 'Receipt 1' } }])
    expect(stage.toolCalls).toHaveLength(1)
  })

  test('send a repeat to a person if the outcome is unknown', async () => {
    const stage = await setStage({ clerk: note('a') })
    stage.onTool = () => ({ type: 'lost', reason: 'Its server died.' })
    const original = await stage.run(tree)
    const fork = await original.fork({ seq: original.brief('clerk').id })
    expect(fork.escalations).toMatchObject([{ kind: 'tool-approval', earlier: { args: { intent: 'a' } } }])
    expect(stage.toolCalls).toHaveLength(1)
  })

  test('that were rejected are refused without asking', async () => {
    const pay = call('pay', { intent: 'a', cents: 1 })
    const stage = await setStage({ clerk: [pay, 'Not paid', pay, lastWords] })
    const original = await stage.run(tree)
    await (await original.decide({ decision: 'reject', note: 'Too late.' })).settled()
    const fork = await original.fork({ seq: original.brief('clerk').id })
    expect([fork.output, stage.toolCalls]).toEqual([expect.stringContaining('Too late.'), []])
  })
})

describe('a fork inherits no approval', () => {
  test("of a tool, and leaves the original's open", async () => {
    const stage = await setStage({ clerk: call('pay', { intent: 'a', cents: 1 }) })
    const original = await stage.run(deepTree({ children: ['clerk'] }, { clerk: { tools: ['shop/pay'] } }))
    const fork = await original.fork({ seq: original.state.events.length })
    const open = await stage.store.catalog.openEscalations({ limit: 10 })
    expect(open.map(({ runId }) => runId).sort()).toEqual([original.id, fork.id].sort())
  })

  test('of a plan: nothing beneath it runs until it is given again', async () => {
    const stage = await setStage()
    const original = await stage.run({
      supervisors: { top: { children: ['lead'], approvePlan: true }, lead: { children: ['worker'] } },
    })
    await (await original.decide({ decision: 'approve' })).settled()
    const fork = await original.fork({ seq: original.brief('worker').id, task: 'Mended' })
    expect(fork.escalations).toMatchObject([{ kind: 'plan-approval', node: 'top', subtasks: [{ to: 'lead' }] }])
    expect(stage.calls('worker')).toHaveLength(1)
    await (await fork.decide({ decision: 'approve' })).settled()
    expect([fork.status, lastWords(stage.calls('worker')[1])]).toEqual(['succeeded', 'Mended'])
  })
})

test('a plan can still be rejected once its subtasks have failed without it', async () => {
  const stage = await setStage({ lead: [delegate('worker'), answer('Done')] })
  const original = await stage.run({
    supervisors: { lead: { children: ['worker'], approvePlan: true } },
    agents: { worker: { restart: 'temporary' } },
  })
  await (await original.decide({ decision: 'approve' })).settled()
  const fork = await original.fork({ seq: original.brief('worker').id })
  await fork.crash('worker')
  await (await fork.decide({ decision: 'reject' })).settled()
  expect(stage.calls('lead')[2].messages[2].text).toContain('The plan was rejected')
})

test('a time limit that a fork’s revision adds holds for a supervisor that goes on waiting', async () => {
  const stage = await setStage({ worker: ['Done', HOLD] })
  const original = await stage.run(deepTree({ children: ['worker'] }))
  const yaml = JSON.stringify(deepTree({ children: ['worker'], limits: { time: '4s' } }))
  const revision = { yaml, tree: readTree(yaml).tree }
  await stage.engine.fork(original.id, { seq: original.brief('worker').id, revision })
  const held = await stage.call('worker', 1)
  stage.clock.advance(4000)
  expect(await held.ended).toBe('aborted')
})

test('a supervisor is told what a person answered after the cut', async () => {
  const asks = together(delegate('worker'), call('escalate', { question: 'Which colour?' }))
  const stage = await setStage({ lead: [asks, answer('Done')] })
  const original = await stage.run(deepTree({ children: ['worker'] }))
  await (await original.decide({ decision: 'answer', text: 'Green' })).settled()
  const fork = await original.fork({ seq: original.brief('worker').id })
  expect(fork.status).toBe('succeeded')
  expect(JSON.stringify(stage.calls('lead')[2].messages)).toContain('They answered: Green')
})

test('an event that is not there, or that has no task, is refused', async () => {
  const stage = await setStage({ judge: '{"pass": true}' })
  const original = await stage.run({ agents: { solo: { checks: [{ judge: 'It is right.' }] } } })
  const { length } = original.state.events
  await expect(original.fork({ seq: length + 1 })).rejects.toThrow(`This run has events 1 to ${length}`)
  for (const seq of [length, original.brief('solo').examiners[0].id]) {
    await expect(original.fork({ seq, task: 'Mended' })).rejects.toThrow('has no task to replace')
  }
})
