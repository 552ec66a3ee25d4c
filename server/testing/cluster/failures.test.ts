/** Each test ends with `finish`, which requires that no run was lost, and no committed call or write was repeated. */
import { expect, test } from 'vitest'
import { isAtStop, PaidRuns } from './paid-runs'
import { isWrite, PAYROLL, requestFor } from './payroll'
import { approveAhead, emptyCluster, scratchCluster } from './scratch-cluster'
import { tcpGate } from './tcp-gate'

const RUNS = 200
const LONGEST_MOVE = 10_000

const sorted = (writes) => writes.map(({ payee, step, what }) => `${payee} ${step ?? what}`).sort()

async function underLoad() {
  const scratch = await scratchCluster()
  const runs = new PaidRuns(scratch.payroll, scratch.servers)
  const held = await runs.startAndHold(RUNS)
  const heldBy = ({ name }) => held.filter(({ from }) => from === name)
  const [busiest] = scratch.workers.toSorted((a, b) => heldBy(b).length - heldBy(a).length)
  const its = heldBy(busiest)

  /** Waits until the other worker has sent its calls again, and has asked about its writes. Gives the time of the last. */
  async function moved(): Promise<number> {
    const calls = its.filter(({ step }) => !isWrite(step))
    const writes = its.filter(({ step }) => isWrite(step))
    expect(Math.min(calls.length, writes.length)).toBeGreaterThan(0)
    const resent = () =>
      calls.flatMap(
        ({ payee, step }) => scratch.payroll.of(payee, step).find(({ from }) => from !== busiest.name) ?? [],
      )
    await expect.poll(() => resent().length).toBe(calls.length)
    const inDoubt = async () => (await runs.escalations()).filter(({ kind }) => kind === 'unknown-outcome')
    await expect
      .poll(async () => sorted((await inDoubt()).map(({ args }) => args)), { interval: 250 })
      .toEqual(sorted(writes))
    return Math.max(...resent().map(({ at }) => at), ...(await inDoubt()).map(({ openedAt }) => openedAt))
  }
  return { ...scratch, runs, held, busiest, its, moved }
}

test('kill -9 of a worker: its runs move within 10 s, and the others are not disturbed', async ({ annotate }) => {
  const { payroll, runs, held, busiest, its, moved } = await underLoad()
  const killedAt = Date.now()
  await busiest.process.signal('SIGKILL')
  const took = (await moved()) - killedAt
  await annotate(`${its.length} runs moved in ${took} ms`)
  await runs.finish()
  const sentTwice = held.filter(({ payee, step }) => payroll.of(payee, step).length > 1)
  expect(sorted(sentTwice)).toEqual(sorted(its.filter(({ step }) => !isWrite(step))))
  expect(took).toBeLessThanOrEqual(LONGEST_MOVE)
})

test('a worker that thaws after its runs have moved commits nothing, and its writes go to a person', async () => {
  const { payroll, runs, busiest: frozen, its, moved } = await underLoad()
  frozen.process.child.kill('SIGSTOP')
  await moved()
  const payees = its.map(({ payee }) => payee)
  const before = { journals: await runs.journals(payees), arrivals: payees.map((payee) => payroll.of(payee)) }

  // It wakes to an answer for every one of its requests.
  payroll.hold((arrival) => isAtStop(arrival) && arrival.from !== frozen.name)
  frozen.process.child.kill('SIGCONT')
  // By the time that it has taken a new run to its end, it has long since read them.
  const isBackAtWork = async () => {
    await runs.start(2)
    return payroll.arrivals.some(({ payee, step, from }) => payee >= RUNS && step === 'forward' && from === frozen.name)
  }
  await expect.poll(isBackAtWork, { interval: 500 }).toBe(true)
  expect({ journals: await runs.journals(payees), arrivals: payees.map((payee) => payroll.of(payee)) }).toEqual(before)
  await runs.finish()
})

test('a restart of PostgreSQL, with replies arriving while it is down', async () => {
  const { cluster, payroll, runs, servers, workers } = await underLoad()
  await cluster.postgres.restart(async () => {
    payroll.hold((arrival) => isAtStop(arrival) && arrival.payee % 2 === 0)
    const refused = await servers[0].fetch('POST /runs', { yaml: PAYROLL, request: requestFor(-1) })
    expect(refused.status).toBe(503)
  })
  await expect
    .poll(() => Promise.all(servers.map(async (each) => (await each.fetch('GET /runs')).status)))
    .toEqual([200, 200])
  await runs.start(10)
  await runs.finish()
  expect(payroll.of(-1)).toEqual([])
  expect([...servers, ...workers].map(({ process }) => process.child.exitCode)).toEqual([null, null, null, null])
})

test('a restart of Temporal, with runs ending and starting while it is down', async () => {
  const { cluster, payroll, runs } = await underLoad()
  await cluster.temporal.restart(async () => {
    payroll.hold((arrival) => isAtStop(arrival) && arrival.payee % 2 === 0)
    await runs.start(10)
  })
  await runs.finish()
  await expect
    .poll(() => cluster.temporal.ask('workflow', 'list', '--query', 'ExecutionStatus="Running"'), { interval: 1000 })
    .toEqual([])
})

test('a server that dies between storing runs and decisions, and waking them', async () => {
  const { cluster, payroll, add } = await emptyCluster()
  const gate = await tcpGate(cluster.temporal.port)
  const [doomed, survivor] = await Promise.all([
    add('server-1', 'serve', { TEMPORAL_ADDRESS: gate.address }),
    add('server-2', 'serve'),
    add('worker-1', 'worker'),
    add('worker-2', 'worker'),
  ])
  await approveAhead(survivor, { properties: { what: { const: 'bonus' } }, required: ['what'] })
  const runs = new PaidRuns(payroll, [doomed])
  await runs.start(RUNS / 2)
  await expect.poll(async () => (await runs.escalations()).length, { interval: 250 }).toBe(RUNS / 2)
  await approveAhead(survivor, true)

  gate.shut()
  const approvals = await runs.escalations()
  await Promise.all(approvals.map(({ id }) => doomed.api(`POST /escalations/${id}/decision`, { decision: 'approve' })))
  await runs.start(RUNS / 2)
  await doomed.process.signal('SIGKILL')
  runs.servers = [survivor]
  await runs.finish()
})

test('a rolling restart of everything', async () => {
  const { cluster, payroll, runs, servers, workers } = await underLoad()
  for (const worker of workers) {
    const stopped = worker.process.signal('SIGTERM')
    // What it has in flight is answered as it stops. Each of those runs is held again on its next worker.
    payroll.hold(({ from }) => from !== worker.name)
    expect(await stopped).toBe(0)
    payroll.hold(() => true)
    await worker.replace()
  }
  expect(await runs.escalations()).toEqual([])

  for (const server of servers) {
    runs.servers = servers.filter((other) => other !== server)
    expect(await server.process.signal('SIGTERM')).toBe(0)
    await runs.start(5)
    await server.replace()
  }
  runs.servers = servers
  await cluster.temporal.restart()
  await cluster.postgres.restart()
  await expect
    .poll(() => Promise.all(servers.map(async (each) => (await each.fetch('GET /runs')).status)))
    .toEqual([200, 200])
  await runs.finish()
})
