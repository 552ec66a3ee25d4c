import { describe, expect, test, vi } from 'vitest'
import { call, HOLD, lastWords } from '@/server/testing/stage/lines'
import { setStage } from '@/server/testing/stage/stage'

const MINUTE = 60_000
const args = { intent: 'x', cents: 1 }
const lone = (agent = {}, tree = {}) => ({ ...tree, agents: { a: agent } })

/** Its one place is taken by a run of `b`, until `free` is called. */
async function fullStage(cast = {}, before = async (_stage) => {}) {
  const stage = await setStage({ ...cast, b: HOLD })
  stage.maxRuns = 1
  await stage.restart()
  const earlier = await before(stage)
  const blocker = await stage.start({ agents: { b: {} } })
  await stage.call('b')
  return { stage, earlier, free: () => stage.engine.cancel(blocker.id, 'owner') }
}

const waitingToPay = (stage) => stage.run(lone({ tools: ['shop/pay'] }))

describe('beyond the bound', () => {
  test('a run is stored and queued, holds no memory, and its wait is not counted against its time', async () => {
    const { stage, free } = await fullStage()
    const run = await stage.start(lone({}, { limits: { time: '1m' } }))
    expect(await stage.store.catalog.run(run.id)).toMatchObject({ status: 'running', queued: true })
    expect([stage.engine.summary(run.id), stage.calls('a')]).toEqual([undefined, []])
    stage.clock.advance(4 * MINUTE)
    await free()
    await stage.call('a')
    expect((await run.settled()).output).toBe('Result of a')
    expect((await stage.store.catalog.run(run.id)).queued).toBeUndefined()
  })

  test('people and trees take turns, and each one’s runs go in order, across a restart too', async () => {
    const { stage, free } = await fullStage()
    const orders = ['ana 1', 'ana 2', 'ana 3', 'ben 1', 'ben 2']
    for (const request of orders) {
      await stage.start(lone(), { request, by: request.slice(0, 3) })
      stage.clock.advance(1)
    }
    await stage.start(lone({}, { name: 'other' }), { request: 'ana other', by: 'ana' })
    await stage.restart()
    await stage.call('b', 1)
    await free()
    await stage.call('a', 5)
    const served = stage.calls('a').map((each) => /(ana|ben) \w+/.exec(lastWords(each))[0])
    expect(served).toEqual(['ana 1', 'ben 1', 'ana other', 'ana 2', 'ben 2', 'ana 3'])
  })

  test('a queued run is cancelled at once, and never calls', async () => {
    const { stage, free } = await fullStage()
    const [cancelled, next] = [await stage.start(lone()), await stage.start(lone(), { request: 'The next' })]
    await stage.engine.cancel(cancelled.id, 'owner')
    expect((await stage.store.catalog.run(cancelled.id)).status).toBe('cancelled')
    await free()
    expect(lastWords(await stage.call('a'))).toContain('The next')
    await next.settled()
    expect(stage.calls('a')).toHaveLength(1)
  })

  test('an approval is taken at once, and its write is sent as edited when the turn comes', async () => {
    const { stage, earlier: run, free } = await fullStage({ a: [call('pay', args), 'Paid'] }, waitingToPay)
    const [escalation] = run.escalations
    await run.decide({ decision: 'approve', args: { ...args, cents: 2 } })
    expect([run.status, stage.toolCalls]).toEqual(['running', []])
    await expect(run.decide({ decision: 'reject' }, escalation)).rejects.toMatchObject({ code: 'conflict' })

    await stage.restart()
    await free()
    await stage.call('a', 1)
    expect((await run.settled()).output).toBe('Paid')
    expect(stage.toolCalls.map((each) => each.args.cents)).toEqual([2])
  })

  test('a write that was approved and not yet sent goes with its run’s cancelling', async () => {
    const { stage, earlier: run, free } = await fullStage({ a: call('pay', args) }, waitingToPay)
    await run.decide({ decision: 'approve' })
    await stage.engine.cancel(run.id, 'owner')
    await free()
    await stage.restart()
    expect([(await run.settled()).escalations, stage.toolCalls]).toEqual([[], []])
  })

  test('a run that is cancelled before it could repeat an interrupted write is over, and can be deleted', async () => {
    const stage = await setStage({ a: call('mark', args) })
    stage.onTool = () => new Promise(() => {})
    const run = await stage.start(lone({ tools: ['shop/mark'] }))
    await expect.poll(() => stage.toolCalls).toHaveLength(1)
    stage.maxRuns = 0
    const restarted = stage.restart()
    await new Promise(setImmediate)
    stage.clock.advance(MINUTE)
    await restarted

    await stage.engine.cancel(run.id, 'owner')
    await expect.poll(() => stage.store.archive.delete([run.id])).toEqual([run.id])
    expect(stage.toolCalls).toHaveLength(1)
  })
})

describe('a shutdown', () => {
  async function drainOver(reply) {
    const stage = await setStage({ a: [{ ...reply, hold: true }, 'Done'] })
    const run = await stage.start(lone({ tools: ['shop/note'] }))
    const held = await stage.call('a')
    return { stage, run, held, drained: stage.engine.drain(MINUTE) }
  }

  test('keeps the reply that was under way, and leaves its write to the next start', async () => {
    const { stage, run, held, drained } = await drainOver(call('note', args))
    held.release()
    await drained
    expect(stage.toolCalls).toEqual([])
    await stage.restart()
    expect((await run.settled()).output).toBe('Done')
    expect([stage.calls('a').length, stage.toolCalls.length, run.events('call.aborted')]).toEqual([2, 1, []])
  })

  test('after which the tool needs approval, asks for it', async () => {
    const { stage, run, held, drained } = await drainOver(call('note', args))
    held.release()
    await drained
    stage.tools.find(({ name }) => name === 'note').autoApprove = false
    await stage.restart()
    expect((await run.settled()).escalations).toMatchObject([{ kind: 'tool-approval', args }])
    await stage.restart()
    expect(stage.toolCalls).toEqual([])
    await (await run.decide({ decision: 'approve' })).settled()
    expect(stage.toolCalls).toHaveLength(1)
  })

  test('stores a new run meanwhile, and gives up on a call that outlasts its grace', async () => {
    const { stage, held, drained } = await drainOver({ text: 'Slow' })
    const late = await stage.start({ agents: { c: {} } })
    stage.clock.advance(MINUTE)
    await drained
    expect([await held.ended, stage.calls('c')]).toEqual(['aborted', []])
    await stage.restart()
    await vi.waitUntil(() => stage.calls('c').length > 0, 30_000)
    expect((await late.settled()).output).toBe('Result of c')
  })
})
