/** Whichever server a request reaches, and whichever worker has the run. */
import { expect, onTestFinished, test } from 'vitest'
import { DESK, deskScript } from '../desk'
import { scratchModelServer } from '../model-server/scratch-model-server'
import { scratchApi } from '../scratch-api'
import { PaidRuns } from './paid-runs'
import { answerFor, PAYROLL, requestFor, STEPS } from './payroll'
import { approveAhead, scratchCluster } from './scratch-cluster'

/** The text of a run's event stream so far, and whether it has ended. */
async function watch(server, runId) {
  const hangUp = new AbortController()
  onTestFinished(() => hangUp.abort())
  const { body } = await server.fetch(
    `GET /runs/${runId}/events`,
    undefined,
    { accept: 'text/event-stream' },
    hangUp.signal,
  )
  let text = ''
  const write = (chunk) => {
    text += chunk
  }
  const ended = body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }))
    .then(
      () => true,
      () => false,
    )
  const data = () => Array.from(text.matchAll(/^data: (.*)\n/gm), ([, json]) => JSON.parse(json))
  const words = () =>
    data()
      .flatMap(({ tokens = [] }) => tokens)
      .reduce((all, { offset, text }) => all.slice(0, offset) + text, '')
  return { ended, words, events: () => data().filter(({ seq }) => seq) }
}

test('both servers show a run live, tokens too, on a connection that one of them has just saved', async () => {
  const { servers } = await scratchCluster()
  const models = await scratchModelServer(deskScript, { apiKey: 'a-made-up-key' })
  await servers[0].api('PUT /connections/desk', models.provider())
  // Longer than one message between processes can be.
  const request = `Hold ${'très long '.repeat(2000)}.`
  const { id } = await servers[0].api('POST /runs', { yaml: `model: desk/test-model\n${DESK}`, request })
  const early = await watch(servers[0], id)
  const call = await models.waitFor(({ system }) => system.includes('You are "clerk"'))
  const streamed = `Filed: ${call.messages[0].text}`
  await expect.poll(early.words).toBe(streamed)
  const late = await watch(servers[1], id)
  await expect.poll(late.words).toBe(streamed)

  call.release()
  expect(await Promise.all([early.ended, late.ended])).toEqual([true, true])
  const { events } = await servers[1].api(`GET /runs/${id}/events`)
  expect(events.at(-1)).toMatchObject({ type: 'run.ended', status: 'succeeded' })
  expect([early.events(), late.events()]).toEqual([events, events])
})

test('an approval that is added holds for runs under way, and of two decisions at once, one wins', async () => {
  const { payroll, servers } = await scratchCluster()
  const runs = new PaidRuns(payroll, servers)
  payroll.hold(({ step }) => step === 'propose bonus')
  const payees = await runs.start(20)
  await expect.poll(() => payees.every((payee) => payroll.of(payee, 'propose bonus').length > 0)).toBe(true)
  await approveAhead(servers[1], false)
  payroll.release()
  await expect.poll(async () => (await runs.escalations()).length).toBe(20)
  expect(payroll.arrivals.filter(({ step }) => step === 'bonus')).toEqual([])

  const race = async ({ id }) => {
    const decide = (server) => server.fetch(`POST /escalations/${id}/decision`, { decision: 'approve' })
    return (await Promise.all(servers.map(decide))).map(({ status }) => status).sort()
  }
  expect(await Promise.all((await runs.escalations()).map(race))).toEqual(payees.map(() => [200, 409]))
  await runs.finish()
})

test('a decision reaches a run whose other branch is at work on a worker, and disturbs nothing there', async () => {
  const { payroll, servers } = await scratchCluster()
  const yaml = `supervisors:
  lead: { mode: parallel, children: [asker, reader] }
agents:
  asker: { tools: [{ use: bank/pay, approval: required }] }
  reader: { model: desk/test-model }
`
  const models = await scratchModelServer(deskScript)
  await servers[0].api('PUT /connections/desk', models.provider())
  const { id } = await servers[0].api('POST /runs', { yaml, request: `Hold. ${requestFor(0)}` })
  const reading = await models.waitFor()
  for (const server of servers) {
    const open = async () => (await server.api('GET /escalations')).escalations
    await expect.poll(open).toHaveLength(1)
    await server.api(`POST /escalations/${(await open())[0].id}/decision`, { decision: 'approve' })
  }
  await expect.poll(() => payroll.of(0, 'report')).toHaveLength(1)
  reading.release()
  expect(await servers[1].api(`GET /runs/${id}?wait=60`)).toMatchObject({ status: 'succeeded' })
  expect(models.calls).toHaveLength(1)
  expect(payroll.of(0).map(({ step }) => step)).toEqual(STEPS.slice(1, -1))
})

test('the other server crashes, cancels and forks a run, and no payment is made twice', async () => {
  const { payroll, servers } = await scratchCluster()
  const runs = new PaidRuns(payroll, [servers[0]])
  const other = servers[1]
  payroll.hold(({ step }) => step === 'propose bonus')
  const [crashed, cancelled] = await runs.start(2)
  await expect.poll(() => payroll.arrivals.filter(({ step }) => step === 'propose bonus')).toHaveLength(2)

  const report = await other.api(`POST /runs/${runs.ids.get(crashed)}/crash`, { node: 'clerk' })
  expect(report).toMatchObject({ stopped: [], started: ['clerk'], gaveUp: [] })
  expect((await other.fetch(`POST /runs/${runs.ids.get(crashed)}/crash`, { node: 'nobody' })).status).toBe(400)
  await other.api(`POST /runs/${runs.ids.get(cancelled)}/cancel`)
  expect(await servers[0].api(`GET /runs/${runs.ids.get(cancelled)}`)).toMatchObject({ status: 'cancelled' })
  const fork = await other.api(`POST /runs/${runs.ids.get(cancelled)}/fork`, { seq: 2 })

  payroll.release()
  for (const [payee, id] of [
    [crashed, runs.ids.get(crashed)],
    [cancelled, fork.id],
  ]) {
    // The wage is the recorded one. The bonus is a new call to a tool that the redone work has used, so it asks.
    expect(await other.api(`GET /runs/${id}?wait=60`)).toMatchObject({ status: 'waiting' })
    const [approval] = (await other.api(`GET /escalations?runId=${id}`)).escalations
    await other.api(`POST /escalations/${approval.id}/decision`, { decision: 'approve' })
    expect(await servers[0].api(`GET /runs/${id}?wait=60`)).toMatchObject({
      status: 'succeeded',
      output: answerFor(payee),
    })
    expect([payroll.of(payee, 'wage').length, payroll.of(payee, 'bonus').length]).toEqual([1, 1])
  }
})

test('one Idempotency-Key, sent to both servers at once, begins one run', async () => {
  const { payroll, servers } = await scratchCluster()
  const runs = new PaidRuns(payroll, servers)
  const race = async (_, payee) => {
    const order = { yaml: PAYROLL, request: requestFor(payee) }
    const send = (server) => server.api('POST /runs', order, { 'Idempotency-Key': `payee-${payee}` })
    const [first, second] = await Promise.all(servers.map(send))
    expect(second).toEqual(first)
    runs.ids.set(payee, first.id)
  }
  await Promise.all(Array.from({ length: 30 }, race))
  await runs.finish()
  expect((await servers[0].api('GET /runs')).runs).toHaveLength(30)
})

test('each webhook message is sent once, and one that dies with its server is sent by the other', async () => {
  const { payroll, servers } = await scratchCluster()
  let isAnswering = true
  const receiver = await scratchApi((response) => isAnswering && response.end())
  const sent = () => receiver.requests.map(({ headers }) => headers['webhook-id']).sort()
  const runs = new PaidRuns(payroll, servers)
  const open = async () => (await runs.escalations()).map(({ id }) => id).sort()
  await servers[0].api('PUT /webhook', { url: receiver.url })
  await approveAhead(servers[0], false)
  await runs.start(6)
  await expect.poll(open).toHaveLength(6)
  await expect.poll(() => servers[1].api('GET /webhook')).toMatchObject({ unsent: 0, last: {} })
  expect(sent()).toEqual(await open())

  isAnswering = false
  await runs.start(1)
  await expect.poll(sent).toHaveLength(7)
  const { headers, body } = receiver.requests[6]
  const sender = servers.find(({ url }) => JSON.parse(body).escalation.url.startsWith(`${url}/`))
  await sender.process.signal('SIGKILL')
  isAnswering = true
  runs.servers = servers.filter((server) => server !== sender)
  await expect.poll(() => runs.servers[0].api('GET /webhook')).toMatchObject({ unsent: 0 })
  expect(sent()).toEqual([...(await open()), headers['webhook-id']].sort())
})

test('runs that both servers delete at once are gone, and take nothing that later runs need', async () => {
  const { payroll, servers, workers } = await scratchCluster()
  const runs = new PaidRuns(payroll, servers)
  await runs.start(20)
  await runs.finish()
  const deletions = [...runs.ids.values()].flatMap((id) => servers.map((server) => server.fetch(`DELETE /runs/${id}`)))
  for (const { status } of await Promise.all(deletions)) expect([200, 404]).toContain(status)
  expect((await servers[0].api('GET /runs')).runs).toEqual([])

  // Their setup and prompts were stored once. A process that has never seen them must find them stored again.
  const { id } = await servers[0].api('POST /runs', { yaml: PAYROLL, request: requestFor(20) })
  await servers[0].api(`GET /runs/${id}?wait=60`)
  await Promise.all([servers[1], ...workers].map(({ process }) => process.signal('SIGKILL')))
  await servers[1].replace()
  expect((await servers[1].api(`GET /runs/${id}/events`)).events.at(-1)).toMatchObject({ status: 'succeeded' })
})
