/** `kill -9` with many runs under way: how soon all are going again, and whether any call is paid for twice. */
import { verifyAnswer } from './measure'
import { mediansOf } from './median'
import { MockModel } from './mock-model'
import { verdict } from './report'
import { inScratch } from './scratch'
import { numbers, readTurn, say, taskOf } from './script'
import { serveTreeline } from './serve-treeline'
import { answerOf, writeTree } from './start-treeline'
import { table } from './table'
import { seconds, whole } from './units'
import { buildTeam, WORKLOADS } from './workloads'

const RUNS = 1000
const DEADLINE = 3000
/** Each run is stopped in its third handoff, with five calls committed and the sixth in flight. */
const HELD = /_2$/

export async function reportRestart(rounds: number): Promise<string> {
  const samples = []
  for (const _ of numbers(rounds)) samples.push(await measureRestart(RUNS))
  const { ready, allGoing } = mediansOf(samples)
  const repeated = Math.max(...samples.map(({ repeated }) => repeated))
  const rows = [
    ['From launch until it is ready', seconds(ready)],
    [
      'From launch until every run has called its model',
      seconds(allGoing),
      seconds(DEADLINE),
      verdict(allGoing, DEADLINE),
    ],
    ['Committed calls sent again, in the worst round', whole(repeated), '0', verdict(repeated, 0)],
  ]
  return `### \`kill -9\` with ${whole(RUNS)} runs under way\n\n${table(['Figure', 'Treeline', 'Must reach', 'Result'], rows)}`
}

export function measureRestart(runs: number) {
  const workload = WORKLOADS.W4
  const answered = new Set<string>()
  let repeated = 0
  let isKilled = false
  let heard = everyRun(runs)
  const model = new MockModel((request) => {
    const { task, reports } = readTurn(request)
    const isHeld = !isKilled && HELD.test(task.path)
    if (isHeld || isKilled) heard.add(task.path.split('_')[0] ?? '')
    if (isHeld) return undefined
    const turn = `${task.path} ${reports.length}`
    if (answered.has(turn)) repeated++
    answered.add(turn)
    return say(request)
  })

  return inScratch(async (folder, defer) => {
    defer(() => model.close())
    // Room for a call from every run at once.
    const provider = { baseUrl: await model.listen(), concurrency: runs }
    let served = await serveTreeline(folder, provider)
    defer(() => served.process.kill())
    const { id: treeId } = await served.api('/trees', { yaml: writeTree(buildTeam(workload.team)) })
    const ids: string[] = []
    for (const run of numbers(runs)) {
      ids.push((await served.api('/runs', { treeId, request: taskOf(workload, `run${run}`) })).id)
    }
    await heard.all
    await served.process.kill()

    isKilled = true
    heard = everyRun(runs)
    model.latency = workload.latency
    const launchedAt = performance.now()
    served = await serveTreeline(folder, provider)
    const ready = performance.now() - launchedAt
    const allGoing = (await heard.all) - launchedAt
    for (const [run, id] of ids.entries()) verifyAnswer(await answerOf(served, id), `run${run}`)
    return { ready, allGoing, repeated }
  })
}

/** `all` gives the time at which the last of them was heard from. */
function everyRun(runs: number) {
  const names = new Set<string>()
  let add = (_name: string) => {}
  const all = new Promise<number>((resolve, reject) => {
    add = (name) => names.add(name).size === runs && resolve(performance.now())
    setTimeout(() => reject(new Error(`Only ${names.size} of ${runs} runs called the model.`)), 120_000).unref()
  })
  return { add, all }
}
