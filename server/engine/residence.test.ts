import { afterEach, describe, expect, test, vi } from 'vitest'
import * as checks from '@/server/core/run/decide/checks'
import { TreelineError } from '@/server/core/treeline-error'
import { call, HOLD } from '@/server/testing/stage/lines'
import { deepTree, setStage } from '@/server/testing/stage/stage'

afterEach(() => vi.restoreAllMocks())

test('while the database refuses commits, nothing is spent; then the run goes on by itself', async () => {
  const stage = await setStage({ a: [HOLD, 'Again'] })
  const run = await stage.start(deepTree({ children: ['a'] }))
  const held = await stage.call('a')
  const commit = vi.spyOn(stage.store.journal, 'commit').mockRejectedValue(new Error('The disk is full.'))
  await expect(stage.engine.cancel(run.id, 'owner')).rejects.toMatchObject({ code: 'unavailable' })
  expect(await held.ended).toBe('aborted')
  stage.clock.advance(5000)
  await vi.waitUntil(() => stage.errors.length > 1, 30_000)
  expect(stage.calls('a')).toHaveLength(1)

  commit.mockRestore()
  stage.clock.advance(5000)
  expect((await run.settled()).output).toBe('Again')
  expect(String(stage.errors.splice(0)[0])).toContain('The disk is full.')
})

describe('after PostgreSQL has been away for longer than a commit waits', () => {
  const away = new TreelineError('unavailable', 'PostgreSQL cannot be reached.')

  async function comeBack(stage, faults: number) {
    await vi.waitUntil(() => stage.errors.length === faults, 30_000)
    vi.restoreAllMocks()
    stage.clock.advance(5000)
    expect(stage.errors.splice(0)).toEqual(Array(faults).fill(away))
  }

  test('the run that was at work goes on, and so does the queue behind it', async () => {
    const stage = await setStage({ a: [HOLD, 'Again'] })
    stage.maxRuns = 1
    await stage.restart()
    const runs = [await stage.start({ agents: { a: {} } }), await stage.start({ agents: { b: {} } })]
    await stage.call('a')
    vi.spyOn(stage.store.journal, 'commit').mockRejectedValue(away)
    vi.spyOn(stage.store.journal, 'read').mockRejectedValue(away)
    await expect(stage.engine.cancel(runs[0].id, 'owner')).rejects.toBe(away)
    await comeBack(stage, 2)
    for (const { id } of runs)
      await expect.poll(() => stage.store.catalog.run(id)).toMatchObject({ status: 'succeeded' })
  })

  test('a deadline that fell meanwhile is kept', async () => {
    const stage = await setStage({ a: call('pay', { intent: 'x', cents: 1 }) })
    const run = await stage.run({ deadline: '1m', onDeadline: 'abort', agents: { a: { tools: ['shop/pay'] } } })
    vi.spyOn(stage.store.journal, 'read').mockRejectedValue(away)
    stage.clock.advance(60_000)
    await comeBack(stage, 1)
    await expect.poll(() => stage.store.catalog.run(run.id)).toMatchObject({ status: 'failed' })
  })

  test('a new run whose commit went in unanswered is taken up, and one whose commit did not is forgotten', async () => {
    const stage = await setStage()
    const { journal, catalog } = stage.store
    const commit = journal.commit.bind(journal)
    vi.spyOn(journal, 'commit')
      .mockRejectedValueOnce(away)
      .mockImplementationOnce((appends) => commit(appends).then(() => Promise.reject(away)))
    for (const name of ['a', 'b']) await expect(stage.start({ agents: { [name]: {} } })).rejects.toBe(away)
    const [{ id }] = await journal.unattended()
    await comeBack(stage, 2)
    await expect.poll(() => catalog.run(id)).toMatchObject({ status: 'succeeded' })
    expect(stage.calls('a')).toEqual([])
  })
})

test('a fault in Treeline itself fails the one run, and is not paid for again', async () => {
  const stage = await setStage()
  vi.spyOn(checks, 'checkResult').mockImplementationOnce(() => {
    throw new Error('A slip.')
  })
  const run = await stage.run(deepTree({ children: ['a'] }))
  expect(run.state.end).toMatchObject({ status: 'failed', reason: expect.stringContaining('A slip.') })
  expect([stage.calls('a').length, stage.errors.splice(0).length]).toEqual([1, 1])
  expect((await stage.run(deepTree({ children: ['a'] }))).status).toBe('succeeded')
})

test('a writer that has been overtaken is fenced off, and stops its calls', async () => {
  const stage = await setStage({ a: HOLD })
  const run = await stage.start(deepTree({ children: ['a'] }))
  const held = await stage.call('a')
  await run.until(() => true)
  const event = { seq: run.state.events.length + 1, at: stage.clock.now(), type: 'run.resumed' }
  await stage.store.journal.commit([{ runId: run.id, events: [event] }])

  await expect(stage.engine.crash(run.id, 'a', 'owner')).rejects.toMatchObject({ code: 'unavailable' })
  expect(await held.ended).toBe('aborted')
  expect((await stage.store.journal.read(run.id)).at(-1)).toEqual(event)
  expect(String(stage.errors.splice(0))).toContain('Another writer')
})

test('a shutdown waits for a write that is under way, so that nobody need be asked about it', async () => {
  const stage = await setStage({ a: [call('note', { intent: 'x', cents: 1 }), 'Noted'] })
  const sent = new Promise((resolve) => {
    stage.onTool = () => new Promise(resolve)
  })
  const run = await stage.start(deepTree({ children: ['a'] }, { a: { tools: ['shop/note'] } }))
  const finish = await sent
  const restarted = stage.restart()
  await expect(stage.start(deepTree({ children: ['a'] }))).rejects.toThrow('shutting down')
  finish({ type: 'returned', output: 'Receipt' })
  await restarted
  expect((await run.settled()).output).toBe('Noted')
  expect([run.events('escalation.opened'), stage.toolCalls.length]).toEqual([[], 1])
})
