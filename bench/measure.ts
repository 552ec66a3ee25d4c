import { setTimeout as sleep } from 'node:timers/promises'
import { SafeLibSql } from '@/server/adapters/store/safe-libsql'
import { select, sql } from '@/server/adapters/store/sql'
import type { Contender, StartContender } from './contender'
import { MockModel } from './mock-model'
import { inScratch } from './scratch'
import { numbers, resultOf, resultsMissing, taskOf } from './script'
import { buildTeam, type Workload, workOf } from './workloads'

const WARM_UP_HANDOFFS = 20
/** Milliseconds. A durable Mastra agent deletes its checkpoints just after it has answered. */
const TIDYING_UP = 50

/** In milliseconds and bytes. */
export interface Sample {
  cpuPerHandoff: number
  wallTime: number
  diskPerRun: number
  promptPerRun: number
  callsPerRun: number
  peakMemory: number
}

/** Starts a contender afresh, warms it up, and gives it the workload once. */
export function measure(start: StartContender, workload: Workload, profileFile?: string): Promise<Sample> {
  return inScratch(async (folder, defer) => {
    const { team, stream, chained } = workload
    const model = Object.assign(new MockModel(), { trickles: !!stream })
    defer(() => model.close())
    const contender = await start({ root: buildTeam(team), baseUrl: await model.listen(), folder, stream })
    defer(() => contender.process.kill())
    // One that cannot plan a chain goes through it a step at a time, and is spared handing each result on.
    const own = chained ? { ...workload, parallel: !!contender.plans, chained: contender.plans } : workload
    await warmUp(contender, own)
    return sample(contender, model, own, profileFile)
  })
}

/** So that loading code and making tables are not measured. */
async function warmUp(contender: Contender, workload: Workload): Promise<void> {
  const small = { ...workload, subtasks: Math.min(workload.subtasks, 5) }
  for (let done = 0; done < WARM_UP_HANDOFFS; done += workOf(small).handoffs) {
    await runAndVerify(contender, small, `warm${done}`)
  }
}

async function sample(contender: Contender, model: MockModel, workload: Workload, profileFile?: string) {
  const { process, database } = contender
  const { runs, latency, stream } = workload
  const { handoffs, modelCalls } = workOf(workload)
  Object.assign(model, { latency, calls: 0, streamedCalls: 0, promptBytes: 0 })
  const storedBefore = await storedBytes(database)

  if (profileFile) await process.ask('startProfile')
  const before = await process.usage()
  const startedAt = performance.now()
  await Promise.all(numbers(runs).map((run) => runAndVerify(contender, workload, `run${run}`)))
  const wallTime = performance.now() - startedAt
  const after = await process.usage()
  if (profileFile) await process.ask('saveProfile', profileFile)

  if (model.calls !== runs * modelCalls) throw new Error(`It made ${model.calls} calls, not ${runs * modelCalls}.`)
  if (stream && model.streamedCalls < model.calls) throw new Error(`It streamed only ${model.streamedCalls} calls.`)
  return {
    cpuPerHandoff: (after.cpu - before.cpu) / (runs * handoffs),
    wallTime,
    diskPerRun: ((await storedBytes(database)) - storedBefore) / runs,
    promptPerRun: model.promptBytes / runs,
    callsPerRun: model.calls / runs,
    peakMemory: after.peakMemory,
  }
}

async function runAndVerify(contender: Contender, workload: Workload, path: string) {
  const { answer, seen } = await contender.run(taskOf(workload, path))
  verifyAnswer(answer, path)
  const unseen = workload.stream === 'watched' ? resultsMissing(seen, path, numbers(workload.subtasks)) : []
  if (unseen.length > 0) throw new Error(`Its watcher never saw the results of subtasks ${unseen.join(', ')}.`)
}

export function verifyAnswer(answer: string, path: string): void {
  if (answer !== resultOf(path)) throw new Error(`It gave a wrong answer: ${answer.slice(0, 200)}`)
}

/** The pages in use, whether they are in the file yet or still in its log. */
async function storedBytes(database?: string): Promise<number> {
  if (!database) return 0
  await sleep(TIDYING_UP)
  const connection = await new SafeLibSql(database).connect()
  const query = `SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
  const [row] = await select(connection, sql(query)).finally(() => connection.dispose())
  return Number(row?.[0])
}
