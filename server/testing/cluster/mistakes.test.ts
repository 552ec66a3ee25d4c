/** What operators get wrong, and what they do on a bad day. */
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { scratchFolder } from '../scratch-folder'
import { treeline } from '../treeline-process'
import { PaidRuns } from './paid-runs'
import { PAYROLL, requestFor } from './payroll'
import { approveAhead, emptyCluster, scratchCluster } from './scratch-cluster'

const order = (payee: number, yaml = PAYROLL) => ({ yaml, request: requestFor(payee) })

test('two installations in one namespace keep to their own runs', async () => {
  const { cluster, payroll, add } = await emptyCluster()
  const other = { DATABASE_URL: `${cluster.env.DATABASE_URL}?schema=other` }
  const [server] = await Promise.all([add('server', 'serve'), add('stranger', 'worker', other)])
  await approveAhead(server, true)
  const runs = new PaidRuns(payroll, [server])
  await runs.start(5)
  expect(await server.api('GET /cluster')).toMatchObject({ workers: 0 })
  await add('worker', 'worker')
  await runs.finish()
})

test('a restored copy keeps its deadlines, in the namespace that has the original’s workflows', async () => {
  const { cluster, payroll, add } = await emptyCluster()
  const [server, worker] = await Promise.all([add('server', 'serve'), add('worker', 'worker')])
  const { id } = await server.api('POST /runs', order(0, `deadline: 5s\nonDeadline: abort\n${PAYROLL}`))
  await server.api(`GET /runs/${id}?wait=60`)
  await worker.process.signal('SIGKILL')

  const cwd = scratchFolder()
  const copy = { DATABASE_URL: `${cluster.env.DATABASE_URL}?schema=copy` }
  const args = ['monday.db', '--data', join(cwd, 'data')]
  await treeline(['backup', ...args], { cwd, env: cluster.env })
  expect(await treeline(['restore', ...args], { cwd, env: { ...cluster.env, ...copy } })).toMatchObject({ code: 0 })
  const [twin] = await Promise.all([add('twin', 'serve', copy), add('twin-worker', 'worker', copy)])
  const failed = { status: 'failed', reason: expect.stringMatching(/deadline/i) }
  await expect.poll(() => twin.api(`GET /runs/${id}`)).toMatchObject(failed)

  await worker.replace()
  await expect.poll(() => server.api(`GET /runs/${id}`)).toMatchObject(failed)
  expect(payroll.of(0, 'wage')).toEqual([])
})

test('a worker in another namespace is not counted as one, and a worker in none ends', async () => {
  const { cluster, add } = await emptyCluster({ namespace: 'payroll' })
  const [server] = await Promise.all([add('server', 'serve', { TEMPORAL_NAMESPACE: 'payroll' }), add('lost', 'worker')])
  expect(await server.api('GET /cluster')).toMatchObject({ workers: 0, reachesTemporal: true })
  await expect(add('misspelt', 'worker', { TEMPORAL_NAMESPACE: 'payrol' })).rejects.toThrow(/“payrol”.*not found/)
  expect(await cluster.members.at(-1)?.process.exited).toBe(1)
})

test('a command without TEMPORAL_ADDRESS ends and starts nothing, and works once it does as it is told', async () => {
  const { cluster, add } = await emptyCluster()
  const server = await add('server', 'serve')
  const cwd = scratchFolder()
  const command = (args: string[], env: Record<string, string>) =>
    treeline([...args, '--data', 'data'], { cwd, env, stdin: 'agents: { a: }' })
  expect(await command(['run', '-', 'Hello', '--rehearse'], { DATABASE_URL: cluster.postgres.url() })).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^The database .* is in use.*--url.*TEMPORAL_ADDRESS/),
  })
  expect(await server.api('GET /runs')).toMatchObject({ runs: [] })
  expect(await command(['import', '-'], cluster.env)).toMatchObject({ code: 0 })
  expect(await server.api('GET /trees')).toMatchObject({ trees: [{ agents: 1 }] })
})

test('a worker whose config file is out of date does not waive an approval', async () => {
  const { cluster, payroll } = await emptyCluster()
  const add = async (command: 'serve' | 'worker', autoApprove: string[]) => {
    const config = await payroll.configFor(command)
    return cluster.add(command, command, {
      config: { ...config, tools: { bank: { ...config.tools.bank, autoApprove } } },
    })
  }
  const [server] = await Promise.all([add('serve', []), add('worker', ['pay'])])
  const { id } = await server.api('POST /runs', order(0))
  expect(await server.api(`GET /runs/${id}?wait=60`)).toMatchObject({ status: 'waiting' })
  expect(payroll.of(0, 'wage')).toEqual([])
})

test('while Temporal is away, a run that no worker has taken can be cancelled', async () => {
  const { cluster, add } = await emptyCluster()
  const server = await add('server', 'serve')
  await cluster.temporal.restart(async () => {
    const { id } = await server.api('POST /runs', order(0))
    await server.api(`POST /runs/${id}/cancel`)
    expect(await server.api(`GET /runs/${id}`)).toMatchObject({ status: 'cancelled' })
  })
})

test('when Temporal has been away for longer than a heartbeat may be, no run is lost and no write repeated', async () => {
  const { cluster, payroll, servers } = await scratchCluster()
  const runs = new PaidRuns(payroll, servers)
  await runs.startAndHold(14)
  await cluster.temporal.restart(() => sleep(8000))
  // Long enough for it to give the jobs out again.
  await sleep(4000)
  await runs.finish()
})
