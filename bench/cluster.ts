/** What one worker's work costs, in each process of a cluster. It reads /proc, and so needs Linux. */
import { readdirSync, readFileSync } from 'node:fs'
import { availableParallelism, cpus, loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import { Cluster } from '@/server/testing/cluster/cluster'
import { verifyAnswer } from './measure'
import { MockModel } from './mock-model'
import { numbers, say, taskOf } from './script'
import { writeTree } from './start-treeline'
import { table } from './table'
import { kilobytes, megabytes, milliseconds } from './units'
import { buildTeam, WORKLOADS } from './workloads'

const RUNS = 200
const HANDOFFS = [1, 5, 20]
const ACTIVE_RUNS = [100, 300]
const IDLE_SECONDS = 10
const MILLISECONDS_A_TICK = 10

/** Milliseconds of CPU, with that of its children, living or not. */
function cpuOf(pid: number | undefined): number {
  const ticks = readdirSync('/proc').flatMap((name) => {
    try {
      const fields = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1)?.split(' ').map(Number) ?? []
      return Number(name) === pid || fields[1] === pid ? fields.slice(11, 15) : []
    } catch {
      // It is no process, or has just ended.
      return []
    }
  })
  return ticks.reduce((sum, each) => sum + each, 0) * MILLISECONDS_A_TICK
}

function memoryOf(pid: number | undefined): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024
}

let isAnswering = true
const model = new MockModel((request) => (isAnswering ? say(request) : undefined))
model.latency = WORKLOADS.W4.latency
const prices = { '*': { input: 0.1, output: 0.1 } }
const mock = { type: 'openai-compatible', baseUrl: await model.listen(), stream: false, concurrency: 1000, prices }
const config = { defaultModel: 'mock/mock', providers: { mock } }
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, at a load of ${loadavg()[0]?.toFixed(1)}`
const cluster = await Cluster.start({ syncs: true })

try {
  const server = await cluster.add('server', 'serve', { config })
  const env = { TREELINE_MAX_RUNS: String(Math.max(...ACTIVE_RUNS)) }
  const worker = await cluster.add('worker', 'worker', { config, env })
  const pids = {
    Worker: worker.process.child.pid,
    Server: server.process.child.pid,
    PostgreSQL: cluster.postgres.pid(),
    Temporal: cluster.temporal.pid(),
  }
  const tree = await server.api('POST /trees', { yaml: writeTree(buildTeam(WORKLOADS.W4.team)) })
  const start = (subtasks: number, path: string) =>
    server.api('POST /runs', { treeId: tree.id, request: taskOf({ ...WORKLOADS.W4, subtasks }, path) })
  const logged = async () => Number((await cluster.postgres.query("SELECT pg_current_wal_lsn() - '0/0' AS n"))[0]?.n)

  /** Gives the seconds that it took, and the milliseconds of CPU in each process. */
  async function spend(work: () => Promise<unknown>) {
    const before = Object.values(pids).map(cpuOf)
    const startedAt = performance.now()
    await work()
    const seconds = (performance.now() - startedAt) / 1000
    return { seconds, cpu: Object.values(pids).map((pid, index) => cpuOf(pid) - (before[index] ?? 0)) }
  }

  async function runAll(subtasks: number, batch: string) {
    const run = async (number: number) => {
      const { id } = await start(subtasks, `${batch}${number}`)
      verifyAnswer((await server.api(`GET /runs/${id}?wait=240`)).output, `${batch}${number}`)
    }
    await Promise.all(numbers(RUNS).map(run))
    // Temporal's part ends a little after the run's.
    const open = () => cluster.temporal.ask('workflow', 'list', '--limit', '1', '--query', 'ExecutionStatus="Running"')
    while ((await open()).length > 0) await sleep(200)
  }

  await runAll(5, 'warm')
  const busy: string[][] = []
  for (const subtasks of HANDOFFS) {
    console.error(`› ${subtasks} handoffs a run…`)
    const handoffs = RUNS * subtasks
    const before = await logged()
    const { seconds, cpu } = await spend(() => runAll(subtasks, `of${subtasks}_`))
    const log = kilobytes(((await logged()) - before) / handoffs)
    busy.push([String(subtasks), ...cpu.map((ms) => milliseconds(ms / handoffs)), log, (handoffs / seconds).toFixed(0)])
  }

  const names = Object.keys(pids)
  console.log(`Node ${process.versions.node} on ${machine}.\n`)
  console.log(`CPU per handoff, for ${RUNS} runs at once and ${model.latency} ms a call\n`)
  console.log(table(['Handoffs a run', ...names, 'Database log', 'Handoffs a second'], busy))

  // A new worker, so that its memory holds nothing of the runs before.
  await worker.process.signal('SIGTERM')
  await worker.replace()
  pids.Worker = worker.process.child.pid
  isAnswering = false
  const held: string[][] = []
  const callsBefore = model.calls
  for (const active of [0, ...ACTIVE_RUNS]) {
    console.error(`› ${active} active runs…`)
    await pLimit(20).map(numbers(active - (model.calls - callsBefore)), (number) => start(1, `held${number}`))
    while (model.calls - callsBefore < active) await sleep(100)
    await sleep(3000)
    const { seconds, cpu } = await spend(() => sleep(IDLE_SECONDS * 1000))
    const shares = cpu.map((ms) => `${(ms / seconds / 10).toFixed(0)}%`)
    held.push([String(active), ...shares, megabytes(memoryOf(pids.Worker)), String(model.calls - callsBefore - active)])
  }

  console.log('\nThe share of a core, while every active run waits for its model\n')
  console.log(table(['Active runs', ...names, 'Memory of the worker', 'Calls sent again'], held))
} finally {
  model.close()
  await cluster.close()
}
