/** What Temporal is told, how it is reached, and what waits on it. */
import { expect, test } from 'vitest'
import { PaidRuns } from './paid-runs'
import { PAYROLL, requestFor } from './payroll'
import { approveAhead, emptyCluster, scratchCluster } from './scratch-cluster'
import { tlsFront } from './tls-front'

/** Its JSON, and the payloads in it, which are in base 64. */
function inPlainText(history): string {
  const json = JSON.stringify(history)
  return [json, ...Array.from(json.matchAll(/"data":"(.*?)"/g), ([, data]) => atob(data))].join('\n')
}

test('no request, prompt, result or decision is in the history of a workflow', async () => {
  const { cluster, payroll, servers } = await scratchCluster()
  await approveAhead(servers[0], false)
  const { id } = await servers[0].api('POST /runs', { yaml: PAYROLL, request: requestFor(7) })
  const decisions = [
    { decision: 'approve', args: { payee: 7, what: 'wage' } },
    { decision: 'reject', note: 'Too dear' },
  ]
  for (const decision of decisions) {
    await servers[1].api(`GET /runs/${id}?wait=60`)
    const [approval] = (await servers[1].api('GET /escalations')).escalations
    if (decision.decision === 'reject') payroll.hold(({ step }) => step === 'report')
    await servers[1].api(`POST /escalations/${approval.id}/decision`, decision)
  }
  await expect.poll(() => payroll.of(7, 'report')).toHaveLength(1)
  await servers[0].api(`POST /runs/${id}/crash`, { node: 'clerk' })
  await servers[0].api(`POST /runs/${id}/cancel`)

  const listed = () => cluster.temporal.ask('workflow', 'list')
  const statuses = async () => new Set((await listed()).map(({ status }) => status))
  await expect.poll(statuses, { interval: 1000 }).toEqual(new Set(['WORKFLOW_EXECUTION_STATUS_COMPLETED']))
  for (const { execution } of await listed()) {
    const { workflowId, runId } = execution
    expect(workflowId).toMatch(new RegExp(`^${id}@[0-9a-f]+$`))
    const history = await cluster.temporal.ask('workflow', 'show', '--workflow-id', workflowId, '--run-id', runId)
    expect(inPlainText(history)).toContain('ACTIVITY_TASK_COMPLETED')
    expect(inPlainText(history)).not.toMatch(/payee|payroll|clerk|wage|paid|You are|Too dear/i)
  }
})

test('the namespace, TLS and the API key reach Temporal', async () => {
  const { cluster, payroll, add } = await emptyCluster({ namespace: 'accounts-payable' })
  const front = await tlsFront(cluster.temporal.port, 'a-made-up-key')
  const env = { ...front.env, TEMPORAL_NAMESPACE: 'accounts-payable' }
  const [server] = await Promise.all([add('server', 'serve', env), add('worker', 'worker', env)])
  await approveAhead(server, true)
  const runs = new PaidRuns(payroll, [server])
  await runs.start(1)
  await runs.finish()
  expect([...front.methods]).toEqual(
    expect.arrayContaining(['SignalWithStartWorkflowExecution', 'PollActivityTaskQueue']),
  )
  const listed = async () => JSON.stringify(await cluster.temporal.ask('workflow', 'list'))
  await expect.poll(listed, { interval: 1000 }).toContain(runs.ids.get(0))

  const refused = add('stranger', 'worker', { ...env, TEMPORAL_API_KEY: 'another-made-up-key' })
  await expect(refused).rejects.toThrow(/TEMPORAL_ settings.*authentication/)
  expect(cluster.logs()).not.toContain('made-up-key')
})

test('with no worker, a server says so, and runs wait for one or are cancelled', async () => {
  const { payroll, add } = await emptyCluster()
  const server = await add('server', 'serve')
  await approveAhead(server, true)
  expect(await server.api('GET /cluster')).toEqual({ isCluster: true, workers: 0, reachesTemporal: true })
  const runs = new PaidRuns(payroll, [server])
  await runs.start(1)
  const { id } = await server.api('POST /runs', { yaml: PAYROLL, request: requestFor(1) })
  expect(await server.api(`GET /runs/${id}`)).toMatchObject({ status: 'running', queued: true })
  await server.api(`POST /runs/${id}/cancel`)
  expect(await server.api(`GET /runs/${id}`)).toMatchObject({ status: 'cancelled' })

  const worker = await add('worker', 'worker')
  const workers = async () => (await server.api('GET /cluster')).workers
  await expect.poll(workers, { interval: 500 }).toBe(1)
  await runs.finish()
  expect(payroll.of(1)).toEqual([])
  await worker.process.signal('SIGKILL')
  await expect.poll(workers, { interval: 500 }).toBe(0)
})

test('a full worker takes no more runs until it has room, and one in the queue can be cancelled', async () => {
  const { payroll, add } = await emptyCluster()
  const [server] = await Promise.all([add('server', 'serve'), add('worker', 'worker', { TREELINE_MAX_RUNS: '2' })])
  await approveAhead(server, true)
  const runs = new PaidRuns(payroll, [server])
  await runs.startAndHold(2)
  await runs.start(3)
  const { id } = await server.api('POST /runs', { yaml: PAYROLL, request: requestFor(9) })
  await server.api(`POST /runs/${id}/cancel`)
  expect((await runs.unfinished()).filter(({ queued }) => queued)).toHaveLength(3)
  await runs.finish()
  expect(await server.api(`GET /runs/${id}`)).toMatchObject({ status: 'cancelled' })
  expect(payroll.of(9)).toEqual([])
})

test('a worker stops though Temporal is away, and its runs go on later', async () => {
  const { cluster, payroll, add } = await emptyCluster()
  const [server, worker] = await Promise.all([add('server', 'serve'), add('worker', 'worker')])
  await approveAhead(server, true)
  const runs = new PaidRuns(payroll, [server])
  await runs.startAndHold(2)
  await cluster.temporal.restart(async () => expect(await worker.process.signal('SIGTERM')).toBe(0))
  await worker.replace()
  await runs.finish()
})

test('a deadline fires, though every process that knew of it has died', async () => {
  const { payroll, servers, workers } = await scratchCluster()
  await approveAhead(servers[0], false)
  const yaml = `deadline: 3s\nonDeadline: abort\n${PAYROLL}`
  const { id } = await servers[0].api('POST /runs', { yaml, request: requestFor(0) })
  await servers[0].api(`GET /runs/${id}?wait=60`)
  await Promise.all([...servers, ...workers].map(({ process }) => process.signal('SIGKILL')))
  await Promise.all([servers[1].replace(), workers[1].replace()])
  await expect
    .poll(() => servers[1].api(`GET /runs/${id}`))
    .toMatchObject({ status: 'failed', reason: expect.stringMatching(/deadline/i) })
  expect(payroll.of(0, 'wage')).toEqual([])
})

test('a process refuses to start without the secrets that the others have', async () => {
  const { add } = await emptyCluster()
  await add('first', 'worker', { TREELINE_TOKEN: '' })
  await expect(add('server', 'serve', { TREELINE_TOKEN: '' })).rejects.toThrow(/needs TREELINE_TOKEN.*openssl rand/)
  for (const command of ['serve', 'worker'] as const) {
    await expect(add(command, command, { TREELINE_SECRET_KEY: '' })).rejects.toThrow(
      /needs TREELINE_SECRET_KEY.*openssl rand/,
    )
    await expect(add(command, command, { TREELINE_SECRET_KEY: 'wrong'.repeat(8) })).rejects.toThrow(
      /not the key of this database/,
    )
  }
})
