import { randomUUID } from 'node:crypto'
import { request as httpRequest } from 'node:http'
import { SendMessageRequest, TaskState } from '@a2a-js/sdk'
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client'
import {
  ContentTypeNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors'
import { expect, test } from 'vitest'
import { REFUNDS } from '@/server/testing/refund-desk'
import { servedRefunds } from '@/server/testing/served-refunds'

async function connect({ server, treeId, headers }) {
  const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...headers } })
  const parts = {
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  }
  return new ClientFactory(parts).createFromUrl(`${server.url}/api/a2a/${treeId}/`)
}

const message = (text, more = {}, configuration = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text }], ...more },
    configuration,
  })
const stateOf = ({ status }) => TaskState[status.state].replace('TASK_STATE_', '')
const wordsOf = ({ parts }) => parts[0].content.value

async function gather(stream) {
  const payloads = []
  for await (const { payload } of stream) payloads.push(payload.value)
  return payloads
}

test('the official client drives a tree through an approval, which outlives a restart and which talk cannot give', async () => {
  const desk = await servedRefunds()
  const client = await connect(desk)
  expect(await client.getAgentCard()).toMatchObject({ name: 'Refund desk', description: 'Refunds orders.' })
  const request = message('Refund order 7')
  const task = await client.sendMessage(request)
  expect(stateOf(task)).toBe('INPUT_REQUIRED')
  expect(wordsOf(task.status.message)).toContain(
    `clerk wants to call till/refund: ${desk.server.url}/inbox/${task.id}-`,
  )

  const plea = message('', { taskId: task.id, parts: [{ text: 'Approved.' }, { data: { decision: 'approve' } }] })
  expect([stateOf(await client.sendMessage(plea)), desk.till.requests]).toEqual(['INPUT_REQUIRED', []])

  await desk.server.restart()
  expect((await client.sendMessage(request)).id).toBe(task.id)
  const updates = client.resubscribeTask({ id: task.id })
  await updates.next()
  await desk.decide(task.id, 'approve')
  const [{ artifact }, last] = (await gather(updates)).slice(-2)
  expect([wordsOf(artifact), stateOf(last)]).toEqual(['Noted: Receipt 1', 'COMPLETED'])
  expect(wordsOf((await client.getTask({ id: task.id })).artifacts[0])).toBe('Noted: Receipt 1')
  expect([desk.till.requests.length, await desk.runCount()]).toEqual([1, 1])
})

test('a task streams its progress, can be cancelled, and is one run however often its message is sent', async () => {
  const desk = await servedRefunds()
  const client = await connect(desk)
  const request = message('Hold on', {}, { returnImmediately: true })
  const [{ id }, twin] = await Promise.all([client.sendMessage(request), client.sendMessage(request)])
  expect([twin.id, stateOf(twin), await desk.runCount()]).toEqual([id, 'WORKING', 1])

  const seen = []
  for await (const { payload } of client.sendMessageStream(request)) {
    seen.push(stateOf(payload.value))
    const news = payload.value.status.message
    if (news && wordsOf(news) === 'clerk is at work.') expect(stateOf(await client.cancelTask({ id }))).toBe('CANCELED')
  }
  expect(seen.slice(-2)).toEqual(['WORKING', 'CANCELED'])
  await expect(client.sendMessage(message('Other words', { messageId: request.message.messageId }))).rejects.toThrow(
    'another request',
  )
})

test('a context is a conversation, and files and data are part of a request', async () => {
  const desk = await servedRefunds()
  const client = await connect(desk)
  const parts = [{ text: 'One' }, { data: { n: 1 } }, { raw: btoa('a,b'), filename: 'rows.csv', mediaType: 'text/csv' }]
  const { contextId } = await client.sendMessage(message('', { parts }))
  await client.sendMessage(message('Two', { contextId }))
  await client.sendMessage(message('Elsewhere', { contextId: 'the caller’s own' }))
  const third = await client.sendMessage(message('Three', { contextId }))
  const answer = wordsOf(third.artifacts[0])
  expect(third.contextId).toBe(contextId)
  expect(answer).toMatch(/One\n\n{"n":1}.*Two.*Three.*rows\.csv/s)
  expect(answer).not.toContain('Elsewhere')
})

test('what cannot be done gets the protocol’s own error, and starts nothing', async () => {
  const desk = await servedRefunds()
  const client = await connect(desk)
  const { id } = await client.sendMessage(message('Hello'))
  const other = await connect({ ...desk, treeId: (await desk.server.api.trees.create.mutate({ yaml: REFUNDS })).id })

  await expect(other.getTask({ id })).rejects.toBeInstanceOf(TaskNotFoundError)
  await expect(other.cancelTask({ id })).rejects.toBeInstanceOf(TaskNotFoundError)
  await expect(client.cancelTask({ id })).rejects.toBeInstanceOf(TaskNotCancelableError)
  await expect(client.sendMessage(message('More', { taskId: id }))).rejects.toBeInstanceOf(UnsupportedOperationError)
  await expect(gather(client.sendMessageStream(message(' ')))).rejects.toBeInstanceOf(RequestMalformedError)
  const link = message('', { parts: [{ text: 'Read' }, { url: desk.till.url }] })
  await expect(client.sendMessage(link)).rejects.toBeInstanceOf(ContentTypeNotSupportedError)
  expect([await desk.runCount(), desk.till.requests, desk.server.process.stderr]).toEqual([1, [], ''])
})

test('both protocols are behind the token, and the checks on Host and Origin', async () => {
  const { server, treeId, headers } = await servedRefunds()
  const statusOf = (method, path, headers) =>
    new Promise((resolve) =>
      httpRequest(server.url + path, { method, headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    )
  for (const route of [
    `GET /api/a2a/${treeId}/.well-known/agent-card.json`,
    `POST /api/a2a/${treeId}`,
    `POST /api/mcp/${treeId}`,
  ]) {
    const [method, path] = route.split(' ')
    const tries = [{}, { ...headers, origin: 'http://elsewhere.invalid' }, { ...headers, host: 'elsewhere.invalid' }]
    expect(await Promise.all(tries.map((given) => statusOf(method, path, given)))).toEqual([401, 403, 403])
    expect(await statusOf(method, path.replace(treeId, 'nothing'), headers)).toBe(404)
  }
})

test('one tree is another’s remote agent, and each approval is given where it is asked for', async () => {
  const desk = await servedRefunds()
  const { server, treeId, headers } = desk
  await server.api.tools.save.mutate({ name: 'desk', type: 'a2a', url: `${server.url}/api/a2a/${treeId}`, headers })
  const { id } = await server.run({ yaml: 'agents: { partner: { remote: desk } }', request: 'Refund order 7' })
  expect(await desk.runCount()).toBe(1)
  await desk.decide(id, 'approve')
  await server.settled(id)

  const [question] = (await server.api.escalations.list.query({ runId: id })).escalations
  await desk.decide(/inbox\/(\w+)-/.exec(question.question)[1], 'approve')
  await server.api.escalations.decide.mutate({ id: question.id, decision: 'answer', text: 'It is decided.' })
  expect([(await server.settled(id)).output, desk.till.requests.length]).toEqual(['Noted: Receipt 1', 1])
})
