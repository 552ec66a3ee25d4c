import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { BLANK_CASE, type Case } from '@/server/core/evals/case'
import { spellRoute } from '@/server/core/evals/route'
import type { JsonObject } from '@/server/core/json'
import { required } from '@/server/core/run/lookup'
import { readTree } from '@/server/core/tree/read-tree'
import type { Script } from '@/server/testing/model-server/script'
import { answer, type Cast, call, delegate, HOLD, lastWords, together } from '@/server/testing/stage/lines'
import { setStage } from '@/server/testing/stage/stage'
import { systemClock } from '../clock'
import { Evals } from './evals'
import type { EvalOrder } from './plan-eval'

const DESK = {
  supervisors: {
    desk: { mode: 'route', children: ['billing', 'help'] },
    billing: { mode: 'route', children: ['refunds', 'invoices'] },
  },
}

/** A request spells the choices that the routers are to make, such as `billing refunds`. */
const choose =
  (depth: number): Script =>
  ({ messages }) => {
    const to = /#(.*)#/.exec(messages[0]?.text ?? '')?.[1]?.split(' ')[depth] ?? ''
    const choice =
      to === 'escalate' ? call(to, { question: 'Whose is it?' }) : call('route', { to, reason: 'It fits.' })
    return { ...choice, usage: { input: 1000, output: 100 } }
  }
const ROUTERS = { desk: choose(0), billing: choose(1) }
const going = (choices: string, expected: string) => ({ request: `#${choices}#`, expected })
const HELP = going('help', 'help')

async function setUp(cast: Cast) {
  const stage = await setStage(cast)
  const { store } = stage
  const open = () =>
    new Evals({
      ...{ engine: stage.engine, journal: store.journal, store: store.evals, retention: store.archive },
      ...{ clock: systemClock, onError: (error) => stage.errors.push(error) },
    })
  const bench = {
    stage,
    evals: open(),
    async start(file: JsonObject, given: Partial<Case>[], order: Partial<EvalOrder> = {}) {
      const yaml = JSON.stringify(file)
      const cases = given.map((each) => ({ ...BLANK_CASE, request: 'The request', ...each }))
      const tree = required(readTree(yaml).tree, 'tree')
      return (
        await bench.evals.start({ yaml, tree, cases, subject: 'tree', match: 'exact', startedBy: 'owner', ...order })
      ).id
    },
    /** The engine's clock is fake, so its back-offs are skipped. */
    async finish(id: string) {
      while ((await bench.evals.summary(id, 20)).status === 'running') stage.clock.advance(500)
      const report = await bench.evals.report(id)
      return {
        ...report,
        id,
        outcomes: report.reports.map(({ verdict, actual }) => `${verdict}: ${spellRoute(actual)}`),
      }
    },
    run: async (...order: [JsonObject, Partial<Case>[], Partial<EvalOrder>?]) =>
      bench.finish(await bench.start(...order)),
    async restart() {
      await bench.evals.close()
      await stage.restart()
      bench.evals = open()
      await bench.evals.recover()
    },
  }
  onTestFinished(() => bench.evals.close())
  return bench
}

describe('routes', () => {
  test('routing alone calls no agent, and scores each route', async () => {
    const { stage, run } = await setUp(ROUTERS)
    const cases = [
      going('billing refunds', 'billing > refunds'),
      going('billing invoices', 'Refunds'),
      going('escalate', 'escalate'),
      going('billing escalate', 'escalate'),
      going('help', 'escalate'),
      { contains: 'Only an answer' },
    ]
    const { summary, outcomes } = await run(DESK, cases, { subject: 'routing' })
    expect(outcomes).toEqual([
      'correct: billing > refunds',
      'missed: billing > invoices',
      'correct: escalate',
      'missed: billing > escalate',
      'missed: help',
    ])
    expect(summary).toMatchObject({ status: 'finished', total: 5, skipped: 1, correct: 2, missed: 3, unscored: 0 })
    expect([summary.usage.modelCalls, stage.server.calls.length]).toEqual([8, 8])
    expect(summary.usage.cost).toBeCloseTo(8 * 0.002)
  })

  test('a route does not depend on which branch is quicker, and a question lets the other branches finish', async () => {
    const tree = {
      supervisors: { top: { children: ['slow', 'quick'] }, slow: { children: ['a'] }, quick: { children: ['b'] } },
    }
    const { stage, start, finish } = await setUp({
      slow: [{ ...delegate('a'), hold: true }, answer('Done')],
      quick: [delegate('b'), call('escalate', { question: 'Now what?' })],
    })
    const id = await start(tree, [{ expected: 'a > b > escalate' }])
    await stage.call('quick', 1)
    ;(await stage.call('slow')).release()
    expect((await finish(id)).outcomes).toEqual(['correct: slow > a > quick > b > escalate'])
  })

  test('a second brief counts again, but a revision, a judge and a skipped subtask do not', async () => {
    const tree = { supervisors: { top: { children: ['a', 'b', 'c'] } }, agents: { a: { checks: [{ judge: 'Good' }] } } }
    const { run } = await setUp({
      top: [
        delegate('a'),
        call('revise', { id: 'a', corrections: 'Better' }),
        delegate({ to: 'a', id: 'again' }, 'b', { to: 'c', uses: ['b'] }),
        answer('Done'),
      ],
      b: call('cannot', { reason: 'No.' }),
      judge: '{"pass": true}',
    })
    expect((await run(tree, [{ expected: 'a > a > b' }])).outcomes).toEqual(['correct: a > a > b'])
  })

  test('routing alone stops at a swarm, whose agents would do the routing', async () => {
    const tree = { supervisors: { ...DESK.supervisors, help: { mode: 'swarm', children: ['first', 'second'] } } }
    const { run } = await setUp(ROUTERS)
    const { outcomes } = await run(tree, [going('help', 'help > first > second')], { subject: 'routing' })
    expect(outcomes).toEqual(['correct: help'])
  })

  test('a name that is not in the tree is refused before anything is spent', async () => {
    const { stage, start } = await setUp(ROUTERS)
    await expect(start(DESK, [HELP, going('help', 'billing > refund')])).rejects.toThrow(
      'Case 2: "refund" is not in the tree. Did you mean "refunds"?',
    )
    await expect(start(DESK, [HELP], { model: 'unpriced/small', costLimit: 1 })).rejects.toThrow(
      'price of unpriced/small',
    )
    expect(stage.server.calls).toEqual([])
  })
})

describe('side effects', () => {
  const SHOP = {
    supervisors: { top: { approvePlan: true, children: ['clerk', 'careful'] } },
    agents: { clerk: { tools: ['shop/*'] }, careful: { tools: [{ use: 'shop/look', approval: 'required' }] } },
  }

  test('only reads that need no approval are sent, and nothing is listed, tallied or put in the inbox', async () => {
    const { stage, run } = await setUp({
      top: [delegate('clerk', 'careful'), call('escalate', { question: 'Is that all?' })],
      clerk: [together(call('look', { order: 1 }), call('refund', { intent: 'a', cents: 5 }), call('mark')), 'Done'],
      careful: [call('look', { order: 2 }), 'Done'],
    })
    for (const tool of stage.tools) tool.autoApprove = true
    const { outcomes, reports } = await run(SHOP, [{ expected: 'clerk > careful > escalate', calls: 'shop/refund' }])
    expect(outcomes).toEqual(['correct: clerk > careful > escalate'])
    expect(stage.toolCalls).toMatchObject([{ tool: 'shop/look', args: { order: 1 } }])
    expect(lastWords(await stage.call('clerk', 1))).toContain('shop/mark is not really called')

    const { catalog, journal } = stage.store
    const runId = reports[0]?.runId ?? ''
    const asked = (await journal.read(runId)).flatMap((event) =>
      event.type === 'escalation.opened' ? event.escalation : [],
    )
    expect(asked).toMatchObject([{ kind: 'question' }])
    expect(await catalog.escalation(asked[0]?.id ?? '')).toBeUndefined()
    expect(await catalog.runs({ limit: 10 })).toEqual([])
    expect((await catalog.tallies({ step: 3_600_000, since: 0 })).trees).toEqual([])
    await expect(stage.engine.fork(runId, { seq: 2 })).rejects.toThrow('a case of an eval')
    await expect(stage.start(SHOP, { continues: runId })).rejects.toThrow('a case of an eval')
  })

  test('a single agent has every tool, and is compared with the tree on its answers', async () => {
    const { stage, evals, run } = await setUp({ top: [delegate('clerk'), answer('Paid')], 'single-agent': 'Unsure' })
    const cases = [
      { expected: 'careful', contains: 'Paid' },
      { request: 'Another', expected: 'clerk' },
    ]
    const tree = await run(SHOP, cases, { concurrency: 1 })
    const single = await run(SHOP, cases, { subject: 'single-agent' })
    expect(single.reports).toMatchObject([{ verdict: 'missed', reason: 'The result must contain "Paid".' }])
    expect((await stage.call('single-agent')).tools).toEqual((await stage.call('clerk')).tools)
    expect(await evals.compare(tree.id, single.id)).toMatchObject({ basis: 'answer', shared: 1, wins: 1, losses: 0 })
  })

  test('a run that calls the tool and then fails passes no check', async () => {
    let order = 0
    const { run } = await setUp({ 'single-agent': () => call('look', { order: ++order }) })
    const looping = { ...SHOP, limits: { modelCalls: 3 } }
    const { reports } = await run(looping, [{ calls: 'shop/look' }], { subject: 'single-agent' })
    expect(reports).toMatchObject([{ verdict: 'missed', reason: expect.stringContaining('There was no answer.') }])
  })

  test('a single agent has a remote agent as a tool, which is called only if it is read-only', async () => {
    const both: Script = ({ tools }) =>
      together(...tools.filter(({ name }) => name !== 'cannot').map(({ name }) => call(name, { message: 'Hello' })))
    const { stage, run } = await setUp({ 'single-agent': [both, 'Done'] })
    const tree = { ...DESK, agents: { help: { remote: 'reader' }, refunds: { remote: 'trusted' } } }
    const { outcomes } = await run(tree, [{ calls: 'reader/brief\ntrusted/brief' }], { subject: 'single-agent' })
    expect([outcomes, stage.toolCalls]).toMatchObject([['correct: none'], [{ tool: 'reader/brief' }]])
  })

  test('a remote agent is briefed only if it is read-only, and routing alone stands in for it', async () => {
    const { stage, run } = await setUp(ROUTERS)
    const withRemote = (remote: string) => ({ ...DESK, agents: { help: { remote } } })
    await expect(run(withRemote('trusted'), [HELP])).rejects.toThrow('counts as a write')
    expect((await run(withRemote('trusted'), [HELP], { subject: 'routing' })).outcomes).toEqual(['correct: help'])
    expect(stage.toolCalls).toEqual([])
    expect((await run(withRemote('reader'), [{ ...HELP, contains: 'Receipt 1' }])).outcomes).toEqual(['correct: help'])
  })

  test('deleting an eval deletes its runs, and no other eval’s', async () => {
    const { stage, evals, run } = await setUp(ROUTERS)
    const [gone, kept] = [await run(DESK, [HELP]), await run(DESK, [HELP])]
    await evals.delete(gone.id)
    await expect(evals.summary(gone.id)).rejects.toThrow('There is no eval')
    expect(await stage.store.journal.read(gone.reports[0]?.runId ?? '')).toEqual([])
    expect(await stage.store.evals.runIds(kept.id)).toHaveLength(1)
  })
})

describe('trouble that is not the tree’s', () => {
  test.each([401, 429, 500, 503])('a provider’s %i is never a miss, and the eval can be resumed', async (status) => {
    let isDown = true
    const billing: Script = (request) => (isDown ? { fault: { status } } : choose(1)(request))
    const { evals, run, finish } = await setUp({ ...ROUTERS, billing })
    const tree = { supervisors: { ...DESK.supervisors, desk: { ...DESK.supervisors.desk, maxRestarts: 0 } } }
    const cases = Array(12).fill(going('billing refunds', 'refunds'))
    const { id, summary } = await run(tree, cases, { subject: 'routing', concurrency: 5 })
    expect(summary).toMatchObject({ status: 'stopped', correct: 0, missed: 0 })
    expect(summary.reason).toContain('5 cases in a row could not be scored')

    isDown = false
    await evals.resume(id)
    expect((await finish(id)).summary).toMatchObject({ status: 'finished', correct: 12, missed: 0, unscored: 0 })
    expect(await evals.results(id, { after: 2, limit: 3 })).toMatchObject(
      [3, 4, 5].map((number) => ({ number, verdict: 'correct' })),
    )
  })

  test('a fault that a retry mends is scored; a fallback model or a dead tool server is not', async () => {
    const { stage, run } = await setUp({
      desk: [{ fault: { status: 503 } }, choose(0)],
      solo: ({ model }) => (model === 'down' ? { fault: { status: 503 } } : 'Done'),
      clerk: [call('look', { order: 1 }), 'Done'],
    })
    expect((await run(DESK, [HELP])).outcomes).toEqual(['correct: help'])
    const fallingBack = { agents: { solo: { model: ['near/down', 'far/up'] } } }
    expect((await run(fallingBack, [{ contains: 'Done' }])).outcomes).toEqual(['unscored: none'])
    stage.onTool = () => ({ type: 'lost', reason: 'The shop died.' })
    const tree = { supervisors: { top: { children: ['clerk'] } }, agents: { clerk: { tools: ['shop/look'] } } }
    expect((await run(tree, [{ expected: 'clerk' }])).reports).toMatchObject([
      { verdict: 'unscored', reason: 'The shop died.' },
    ])
  })

  test('a provider that hangs until a node’s time is up is not scored', async () => {
    const { stage, start, finish } = await setUp({ ...ROUTERS, billing: HOLD })
    const billing = { ...DESK.supervisors.billing, limits: { time: '10s' } }
    const id = await start({ supervisors: { ...DESK.supervisors, billing } }, [going('billing refunds', 'refunds')])
    await stage.call('billing')
    stage.clock.advance(10_000)
    expect((await finish(id)).outcomes).toEqual(['unscored: billing'])
  })

  test('a router that stalls, or a run that meets its own limit, is a miss', async () => {
    const stalling = await setUp({ desk: 'Hello' })
    expect((await stalling.run(DESK, [going('', 'escalate')])).outcomes).toEqual(['missed: none'])
    const { run } = await setUp(ROUTERS)
    const { reports } = await run({ ...DESK, limits: { modelCalls: 1 } }, [HELP])
    expect(reports).toMatchObject([{ verdict: 'missed', reason: 'The run has reached its limit of 1 model call.' }])
  })
})

describe('spending and restarts', () => {
  const MANY = Array(30).fill(going('billing refunds', 'refunds'))

  test('cases side by side cannot pass the limit between them, even if each call is as dear as it can be', async () => {
    const dearest =
      (depth: number): Script =>
      async (request) => ({ ...((await choose(depth)(request)) as object), usage: { input: 100, output: 8192 } })
    const { stage, evals, run, finish } = await setUp({ desk: dearest(0), billing: dearest(1) })
    const { id, summary } = await run(DESK, MANY, { subject: 'routing', costLimit: 1, concurrency: 30 })
    // Twelve calls at $0.08202 fit a dollar, and a thirteenth does not.
    expect(stage.server.calls).toHaveLength(12)
    expect(summary.usage.cost).toBeCloseTo(12 * 0.08202)
    expect(summary).toMatchObject({
      status: 'stopped',
      missed: 0,
      reason: expect.stringContaining('Its limit is $1.00'),
    })

    await evals.resume(id, 10)
    const resumed = (await finish(id)).summary
    expect(resumed).toMatchObject({ status: 'finished', correct: 30, unscored: 0 })
    expect(resumed.usage.cost).toBeCloseTo(stage.server.calls.length * 0.08202)
  })

  test('a limit with room for one call at a time still gets through every case', async () => {
    const { run } = await setUp(ROUTERS)
    const { summary } = await run(DESK, MANY.slice(0, 10), { subject: 'routing', costLimit: 0.14 })
    expect(summary).toMatchObject({ status: 'finished', correct: 10 })
  })

  test('a restart repeats only the calls that were in flight', async () => {
    const billing = [...Array(10).fill(choose(1)), ...Array(4).fill(HOLD), choose(1)]
    const bench = await setUp({ ...ROUTERS, billing })
    const id = await bench.start(DESK, MANY, { subject: 'routing', concurrency: 4 })
    await bench.stage.call('billing', 13)
    await bench.restart()
    const { summary } = await bench.finish(id)
    expect(summary).toMatchObject({ status: 'finished', correct: 30, unscored: 0, usage: { modelCalls: 64 } })
    expect([bench.stage.calls('desk').length, bench.stage.calls('billing').length]).toEqual([30, 34])
  })

  test('results that were never stored are read from their runs again', async () => {
    const bench = await setUp(ROUTERS)
    const save = vi.spyOn(bench.stage.store.evals, 'save').mockResolvedValue()
    const id = await bench.start(DESK, MANY, { subject: 'routing' })
    expect(await bench.evals.summary(id, 10_000)).toMatchObject({ status: 'running', correct: 0 })
    save.mockRestore()
    await bench.restart()
    expect((await bench.finish(id)).summary).toMatchObject({ status: 'finished', correct: 30 })
    expect(bench.stage.server.calls).toHaveLength(60)
  })

  test('a score that the database refuses at first is stored later', async () => {
    const { stage, run } = await setUp(ROUTERS)
    const refusal = new Error('The disk is full.')
    vi.spyOn(stage.store.evals, 'save').mockRejectedValueOnce(refusal)
    expect((await run(DESK, [HELP])).outcomes).toEqual(['correct: help'])
    expect(stage.errors.splice(0)).toEqual([refusal])
  })

  test('stopping cancels the cases under way, which are not misses', async () => {
    const { stage, evals, start } = await setUp({ desk: HOLD })
    const id = await start(DESK, MANY, { concurrency: 2 })
    await stage.call('desk', 1)
    await evals.stop(id, 'owner')
    expect(await evals.summary(id)).toMatchObject({
      status: 'stopped',
      reason: 'Stopped by owner.',
      missed: 0,
      unscored: 2,
    })
  })
})
