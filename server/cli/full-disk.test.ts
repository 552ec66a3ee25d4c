import { randomBytes } from 'node:crypto'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { scratchApi } from '../testing/scratch-api'
import { scratchServer } from '../testing/scratch-server'
import { limitedDisk, mountedDisk } from '../testing/small-disk'
import { call, HOLD, lastWords } from '../testing/stage/lines'
import { treeline } from '../testing/treeline-process'

const CLERK = 'agents: { clerk: { tools: [till/*] } }'
const FULL = { code: 'unavailable', message: expect.stringContaining('is full') }

/** A clerk that calls the tool that the request names. The till answers only when it is told to. */
async function deskOn(disk) {
  const unanswered = []
  const till = await scratchApi((response) => unanswered.push(response))
  const endpoints = { note: { method: 'POST' }, refund: { method: 'POST' } }
  const config = { tools: { till: { type: 'http', url: till.url, endpoints, autoApprove: ['note'] } } }
  const server = await scratchServer({ config, flags: ['--data', disk.data] })
  const models = await server.connectModels((request) => {
    const said = lastWords(request)
    if (said === 'hold') return { ...HOLD, ...call('note') }
    return said in endpoints ? call(said) : `Done: ${said.slice(0, 20)}`
  })
  return {
    ...{ server, models, till, data: disk.data },
    start: async (request, yaml = CLERK) => (await server.api.runs.start.mutate({ yaml, request })).id,
    readiness: async () => (await fetch(`${server.url}/readyz`)).status,
    async answerWrite() {
      await expect.poll(() => unanswered.length).toBe(1)
      unanswered.pop().end('Receipt')
    },
    fill: () => disk.fill(server.process.child.pid),
    empty: () => disk.empty(server.process.child.pid),
    paused: () => server.process.printed('stderr', /is full/),
  }
}

test.each([
  ['a limit on file size', limitedDisk],
  ['the fullest disk that this user can make', () => mountedDisk() ?? limitedDisk()],
])('%s stops work with a clear error, and it resumes with nothing lost or repeated', async (_, makeDisk) => {
  const disk = makeDisk()
  const { server, models, till, ...desk } = await deskOn(disk)
  const waiting = await server.run({ yaml: CLERK, request: 'refund' })
  const [approval] = (await server.api.escalations.list.query()).escalations
  const writing = await desk.start('note')
  await expect.poll(() => till.requests).toHaveLength(1)
  const thinking = await desk.start('hold')
  const reply = await models.waitFor((request) => lastWords(request) === 'hold')

  desk.fill()
  await desk.answerWrite()
  reply.release()
  await desk.paused()
  const paidFor = models.calls.length

  const approve = () => server.rest(`POST /escalations/${approval.id}/decision`, { decision: 'approve' })
  const refusal = { status: 503, body: { error: FULL } }
  expect(await server.rest('POST /runs', { yaml: CLERK, request: 'Turned away' })).toEqual(refusal)
  expect(await server.rest('POST /trees', { yaml: `${CLERK} # ${'x'.repeat(50_000)}` })).toEqual(refusal)
  expect(await approve()).toEqual(refusal)
  writeFileSync(join(server.folder, 'clerk.yaml'), CLERK)
  const command = await treeline(['run', 'clerk.yaml', 'Turned away', '--data', disk.data], { cwd: server.folder })
  expect(command).toMatchObject({ code: 1, stderr: FULL.message })
  expect([await desk.readiness(), (await fetch(`${server.url}/healthz`)).status]).toEqual([503, 200])
  expect((await server.api.runs.list.query()).runs).toHaveLength(3)
  expect([models.calls.length, till.requests.length]).toEqual([paidFor, 1])

  desk.empty()
  expect((await server.settled(writing)).output).toBe('Done: Receipt')
  await desk.answerWrite()
  expect((await server.settled(thinking)).output).toBe('Done: Receipt')
  expect((await approve()).status).toBe(200)
  await desk.answerWrite()
  expect((await server.settled(waiting.id)).status).toBe('succeeded')
  expect([models.calls.length, till.requests.length]).toEqual([6, 3])
  expect((await server.api.runs.list.query()).runs).toHaveLength(3)
  await expect.poll(desk.readiness).toBe(200)
  await server.process.printed('stderr', /has room again/)
})

test('a decision that is the first to find the disk full is held, and its caller is told so', async () => {
  const { server, till, ...desk } = await deskOn(limitedDisk())
  const { id } = await server.run({ yaml: CLERK, request: 'refund' })
  const [approval] = (await server.api.escalations.list.query()).escalations
  desk.fill()
  const { body } = await server.rest(`POST /escalations/${approval.id}/decision`, { decision: 'approve' })
  expect([body.error.message, till.requests]).toEqual([expect.stringContaining('This request is held'), []])

  desk.empty()
  await desk.answerWrite()
  expect([(await server.settled(id)).status, till.requests.length]).toEqual(['succeeded', 1])
})

test('an eval waits for room, and pays for no case twice', async () => {
  const { server, models, ...desk } = await deskOn(limitedDisk())
  const cases = ['hold', 'one', 'two', 'three'].map((request) => `${request},Done`)
  writeFileSync(join(server.folder, 'clerk.yaml'), CLERK)
  writeFileSync(join(server.folder, 'cases.csv'), ['request,contains', ...cases].join('\n'))
  models.script = (request) => ({ text: 'Done', hold: lastWords(request) === 'hold' })
  const args = ['eval', 'clerk.yaml', 'cases.csv', '--concurrency', '1', '--json', '--data', desk.data]
  const command = treeline(args, { cwd: server.folder })
  const reply = await models.waitFor(() => true)
  desk.fill()
  reply.release()
  await desk.paused()
  desk.empty()
  expect([JSON.parse((await command).stdout).correct, models.calls.length]).toEqual([4, 4])
})

test('the pause does not count against a time limit', async () => {
  const { server, models, ...desk } = await deskOn(limitedDisk())
  const id = await desk.start('hold', `limits: { time: 3s }\n${CLERK}`)
  const reply = await models.waitFor(() => true)
  desk.fill()
  reply.release()
  await desk.paused()
  await sleep(3000)
  desk.empty()
  await desk.answerWrite()
  expect((await server.settled(id)).status).toBe('succeeded')
})

test('a shutdown stores what was held if it can, and ends even if it cannot', async () => {
  const mounted = mountedDisk()
  const { server, till, ...desk } = await deskOn(mounted ?? limitedDisk())
  const id = await desk.start('note')
  await expect.poll(() => till.requests).toHaveLength(1)
  desk.fill()
  await desk.answerWrite()
  await desk.paused()
  expect(await server.process.signal('SIGTERM')).toBe(0)

  mounted?.empty()
  await server.restart()
  // Giving up the reserve makes room on a real disk, but does not lift a limit.
  expect([(await server.settled(id)).status, till.requests.length]).toEqual([mounted ? 'succeeded' : 'waiting', 1])
})

test('it starts on a full disk, and deleting runs makes the room to go on', async () => {
  const mounted = mountedDisk()
  const disk = mounted ?? limitedDisk()
  const { server, models, ...desk } = await deskOn(disk)
  const ids = []
  for (let count = 0; count < 20; count++) {
    ids.push((await server.run({ yaml: CLERK, request: randomBytes(500_000).toString('hex') })).id)
  }
  const held = await desk.start('hold')
  await models.waitFor((request) => lastWords(request) === 'hold')
  await server.process.signal('SIGTERM')
  mounted?.fill()
  await server.restart()
  if (mounted) {
    expect([await desk.readiness(), models.calls.length]).toEqual([503, 21])
  }

  expect((await server.api.runs.deleteMany.mutate({ ids })).deleted).toHaveLength(20)
  ;(await models.waitFor((_, index) => index === 21)).release()
  await desk.answerWrite()
  expect((await server.settled(held)).status).toBe('succeeded')
  expect(existsSync(join(disk.data, 'reserve'))).toBe(true)
})
