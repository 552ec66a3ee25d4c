import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, expect, test } from 'vitest'
import { DESK, deskScript } from '../testing/desk'
import { TestServer } from '../testing/test-server'

const server = await TestServer.start()
await server.connectModels(deskScript)
afterEach(() => expect(server.process.stderr).toBe(''))
afterAll(() => server.close())

const onDisk = () => Buffer.concat(readdirSync(server.data).map((file) => readFileSync(join(server.data, file))))
const eventsOf = async ({ id }) => (await server.rest(`GET /runs/${id}/events`)).body.events
const remove = ({ id }) => server.rest(`DELETE /runs/${id}`)

test('a run downloads as one event a line', async () => {
  const run = await server.run({ yaml: DESK, request: 'Two\nlines \u2028 🌳' })
  const response = await server.fetch(`GET /runs/${run.id}/download`)
  expect(response.headers.get('content-disposition')).toContain(`run-${run.id}.jsonl`)
  const lines = (await response.text()).split('\n')
  expect(lines.pop()).toBe('')
  expect(lines.map((line) => JSON.parse(line))).toEqual(await eventsOf(run))
})

test('deleting a run takes its words off the disk and gives the room back, but keeps its figures', async () => {
  await remove(await server.run({ yaml: DESK, request: 'File it' }))
  const before = onDisk().length
  const yaml = `${DESK}    instructions: quokka\n# ${'numbat '.repeat(100_000)}`
  const { id } = await server.run({ yaml, request: `Ask about the ${'wombat '.repeat(5000)}` })
  const [question] = (await server.api.escalations.list.query({ runId: id })).escalations
  await server.api.escalations.decide.mutate({ id: question.id, decision: 'answer', text: 'echidna' })
  await server.settled(id)
  const { total } = await server.api.overview.get.query()
  expect(onDisk().length).toBeGreaterThan(before + 700_000)

  expect((await remove({ id })).status).toBe(200)
  expect(['quokka', 'numbat', 'wombat', 'echidna'].filter((word) => onDisk().includes(word))).toEqual([])
  expect(onDisk().length).toBeLessThan(before + 20_000)
  expect((await remove({ id })).status).toBe(404)
  expect((await server.api.overview.get.query()).total).toEqual(total)

  const again = await server.run({ yaml, request: 'File it' })
  await server.restart()
  expect((await eventsOf(again))[0].setup.yaml).toBe(yaml)
})

test('a fork and a follow-up outlive their original', async () => {
  const yaml = `${DESK}# Only these use it.`
  const original = await server.run({ yaml, request: 'File the bill' })
  const { seq } = (await eventsOf(original)).findLast(({ type }) => type === 'brief.issued')
  const fork = await server.settled((await server.api.runs.fork.mutate({ id: original.id, seq })).id)
  const next = await server.run({ yaml, request: 'And the receipt', continues: original.id })
  const journals = [await eventsOf(fork), await eventsOf(next)]

  await remove(original)
  await server.restart()
  expect([await eventsOf(fork), await eventsOf(next)]).toEqual(journals)
  const second = await server.api.runs.fork.mutate({
    id: fork.id,
    seq: journals[0].findLast(({ type }) => type === 'call.started').seq,
  })
  expect((await server.settled(second.id)).status).toBe('succeeded')
  expect((await server.run({ yaml, request: 'More', continues: next.id })).status).toBe('succeeded')
})

test('an attachment is stored once for a whole conversation, and goes with the last run that has it', async () => {
  const data = Buffer.from('bilby '.repeat(10_000)).toString('base64')
  const attachments = [{ name: 'notes.txt', mediaType: 'text/plain', data }]
  const first = await server.run({ yaml: DESK, request: 'File these', attachments })
  const second = await server.run({ yaml: DESK, request: 'Again', continues: first.id })
  const third = await server.run({ yaml: DESK, request: 'And again', continues: second.id })

  await remove(first)
  expect(onDisk().toString('latin1').split(data.slice(0, 8)).length * 8).toBeLessThan(1.1 * data.length)
  await remove(second)
  await server.restart()
  expect((await eventsOf(third))[0].attachments).toEqual(attachments)
  await remove(third)
  expect(onDisk().includes(data.slice(0, 16))).toBe(false)
})

test('a run that has not ended is not deleted', async () => {
  const run = await server.run({ yaml: DESK, request: 'Ask me' })
  expect(await remove(run)).toMatchObject({
    status: 409,
    body: { error: { message: expect.stringContaining('Cancel it first') } },
  })
})

test('paging goes on after the run that ended a page is deleted', async () => {
  const runs = []
  for (const request of ['Page one', 'Page two']) runs.push(await server.run({ yaml: DESK, request }))
  const { nextCursor } = (await server.rest('GET /runs?search=page&limit=1')).body
  await remove(runs[1])
  expect((await server.rest(`GET /runs?search=page&cursor=${nextCursor}`)).body.runs).toMatchObject([
    { id: runs[0].id },
  ])
  expect((await server.rest('GET /runs?cursor=nothing')).status).toBe(400)
})
