import { expect, test } from 'vitest'
import { DESK, deskScript } from '../testing/desk'
import { scratchServer } from '../testing/scratch-server'
import { servedRefunds } from '../testing/served-refunds'
import { Visitor } from '../testing/visitor'

const ownerOf = (server) => Visitor.withToken(server.url, server.token)

async function escalationOf(server, runId) {
  await server.settled(runId)
  return (await server.api.escalations.list.query({ runId })).escalations[0]
}

async function lastBriefIn(server, id) {
  return (await server.api.runs.events.query({ id })).events.findLast(({ type }) => type === 'brief.issued').seq
}

test('an editor has no way to release a write, and an approver does', async () => {
  const { server, till, treeId } = await servedRefunds()
  const editor = await ownerOf(server).bringIn('Eda', 'editor')
  const approver = await ownerOf(server).bringIn('Abe', 'approver')
  const run = await editor.api.runs.start.mutate({ treeId, request: 'Refund it' })
  const { id, kind } = await escalationOf(server, run.id)
  expect(kind).toBe('tool-approval')

  const refusal = 'Only an owner or an approver can decide on a write.'
  await expect(editor.api.escalations.decide.mutate({ id, decision: 'approve' })).rejects.toThrow(refusal)
  await expect(editor.makeToken('mine', 'approver')).rejects.toThrow('A token cannot be an approver')
  await expect(editor.api.tools.try.mutate({ name: 'till', tool: 'refund', confirm: true })).rejects.toThrow(
    'Only an owner',
  )

  const seq = await lastBriefIn(server, run.id)
  const forked = await escalationOf(server, (await editor.api.runs.fork.mutate({ id: run.id, seq })).id)
  await expect(editor.api.escalations.decide.mutate({ id: forked.id, decision: 'approve' })).rejects.toThrow(refusal)

  const evaluated = await editor.api.evals.start.mutate({
    treeId,
    cases: [{ request: 'Refund it', expected: 'clerk' }],
  })
  expect(await editor.api.evals.get.query({ id: evaluated.id, wait: 60 })).toMatchObject({ correct: 1 })
  const rehearsed = await editor.api.runs.start.mutate({ treeId, request: 'Refund it', rehearse: true })
  await editor.api.escalations.decide.mutate({ id: (await escalationOf(server, rehearsed.id)).id, decision: 'approve' })
  expect((await server.settled(rehearsed.id)).status).toBe('succeeded')
  const again = await editor.api.runs.fork.mutate({ id: rehearsed.id, seq: await lastBriefIn(server, rehearsed.id) })
  expect((await server.settled(again.id)).rehearsal).toBe(true)
  expect(till.requests).toEqual([])

  await (await approver.makeToken('phone')).api.escalations.decide.mutate({ id, decision: 'approve' })
  expect([(await server.settled(run.id)).status, till.requests.length]).toEqual(['succeeded', 1])
  expect((await editor.api.escalations.get.query({ id })).closing.by).toBe('Abe (token phone)')
})

test('an editor answers questions', async () => {
  const server = await scratchServer()
  await server.connectModels(deskScript)
  const { api } = await ownerOf(server).bringIn('Eda', 'editor')
  const run = await api.runs.start.mutate({ yaml: DESK, request: 'Ask first' })
  await api.escalations.decide.mutate({ id: (await escalationOf(server, run.id)).id, decision: 'answer', text: 'Top' })
  expect((await server.settled(run.id)).status).toBe('succeeded')
})

test('only an owner is told where connections lead', async () => {
  const server = await scratchServer()
  await server.connectModels(deskScript)
  await server.api.tools.save.mutate({
    name: 'till',
    type: 'http',
    url: server.url,
    endpoints: { refund: { method: 'POST' } },
  })
  const editor = await ownerOf(server).bringIn('Eda', 'editor')
  const seenBy = ({ api }) => [
    api.connections.list.query(),
    api.tools.list.query(),
    api.tools.check.mutate({ name: 'till' }),
  ]
  const tellsAddress = async (reply) => JSON.stringify({ ...(await reply), presets: [] }).includes('127.0.0.1')
  expect(await Promise.all(seenBy(server).map(tellsAddress))).toEqual([true, true, true])
  expect(await Promise.all(seenBy(editor).map(tellsAddress))).toEqual([false, false, false])
})
