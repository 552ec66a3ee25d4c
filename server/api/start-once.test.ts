import { afterAll, expect, test } from 'vitest'
import { DESK } from '../testing/desk'
import { routeByName, SWITCHBOARD } from '../testing/switchboard'
import { TestServer } from '../testing/test-server'

const server = await TestServer.start()
afterAll(() => server.close())

const order = (request) => ({ yaml: DESK, rehearse: true, request })
const runsOf = async (search) => (await server.api.runs.list.query({ search })).runs.map(({ id }) => id)

async function post(path, key, body) {
  const response = await server.fetch(`POST ${path}`, {
    headers: { 'Idempotency-Key': key },
    body: JSON.stringify(body),
  })
  return { status: response.status, ...(await response.json()) }
}

test('requests that come at once with one key begin one run, and the other body gets a conflict', async () => {
  const requests = Array.from({ length: 20 }, (_, index) => `Race ${index % 2}`)
  const replies = await Promise.all(requests.map((request) => post('/runs', 'race', order(request))))
  const [id, ...others] = await runsOf('race')
  expect(others).toEqual([])
  const { request: winner } = await server.settled(id)
  const conflict = { status: 409, error: { code: 'conflict', message: expect.stringContaining(id) } }
  expect(replies).toEqual(requests.map((request) => (request === winner ? { status: 200, id } : conflict)))
})

test('wherever the server is killed, sending every request again leaves one run for each key', async () => {
  const send = (index) => post('/runs', `kill-${index}`, order(`Killed ${index}`))
  const indexes = [...Array(40).keys()]
  const sending = indexes.map((index) => send(index).catch(() => undefined))
  await Promise.race(sending)
  await server.restart()
  const [before, after] = [await Promise.all(sending), await Promise.all(indexes.map(send))]
  expect(after).toMatchObject(before.map((reply) => reply ?? { status: 200 }))
  expect((await runsOf('killed')).sort()).toEqual(after.map(({ id }) => id).sort())
})

test('a repeat may order its keys otherwise, and needs the saved tree no more', async () => {
  const { id: treeId } = await server.api.trees.create.mutate({ yaml: DESK })
  const first = await post('/runs', 'saved', { treeId, request: 'Go', rehearse: true })
  await server.api.trees.remove.mutate({ id: treeId })
  expect(await post('/runs', 'saved', { rehearse: true, continues: null, request: 'Go', treeId })).toEqual(first)
})

test('a request that is refused does not use up its key, and a deleted run frees it', async () => {
  expect((await post('/runs', 'again', { ...order('Go'), yaml: 'agents: [' })).status).toBe(400)
  const { id } = await post('/runs', 'again', order('Go'))
  await server.settled(id)
  await server.api.runs.delete.mutate({ id })
  expect((await post('/runs', 'again', order('Go on'))).status).toBe(200)
})

test('a fork takes a key too, which is bound to its run and its place', async () => {
  const { id } = await post('/runs', 'original', order('Forked'))
  await server.settled(id)
  const fork = (key, seq) => post(`/runs/${id}/fork`, key, { seq })
  const [first, second] = await Promise.all([fork('fork', 2), fork('fork', 2)])
  expect([first.status, second]).toEqual([200, first])
  expect([(await fork('fork', 3)).status, (await fork('original', 2)).status]).toEqual([409, 409])
  expect(await runsOf('forked')).toHaveLength(2)
})

test('an eval takes a key too, until it is deleted', async () => {
  await server.connectModels(routeByName)
  const cases = [{ request: 'help', expected: 'help' }]
  const start = (concurrency) => post('/evals', 'eval', { yaml: SWITCHBOARD, cases, routingOnly: true, concurrency })
  const [first, second] = await Promise.all([start(1), start(1)])
  expect([first.status, second, (await start(2)).status]).toEqual([200, first, 409])
  expect((await server.api.evals.list.query()).evals).toHaveLength(1)
  await server.api.evals.get.query({ id: first.id, wait: 60 })
  await server.api.evals.delete.mutate({ id: first.id })
  expect((await start(2)).status).toBe(200)
})
