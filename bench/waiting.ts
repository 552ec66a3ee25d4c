/** What runs that wait for a person cost while they wait. */
import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import { mediansOf } from './median'
import { MockModel } from './mock-model'
import { verdict } from './report'
import { inScratch } from './scratch'
import { numbers } from './script'
import { type Served, serveTreeline } from './serve-treeline'
import { writeTree } from './start-treeline'
import { table } from './table'
import { megabytes, milliseconds, whole } from './units'
import { buildTeam } from './workloads'

const RUNS = 10_000
const AT_ONCE = 50
/** Enough for the idle server to have loaded and compiled all that the busy one has. */
const WARM_UP_RUNS = 200
const QUIET_SPELL = 2000
const MOST_MEMORY = 20e6
/** Milliseconds a second. Asking a process what it has used takes a good part of this. */
const MOST_CPU = 1

export async function reportWaiting(rounds: number): Promise<string> {
  const samples = []
  for (const _ of numbers(rounds)) samples.push(await measureWaiting())
  const idle = mediansOf(samples.map(({ idle }) => idle))
  const waiting = mediansOf(samples.map(({ waiting }) => waiting))
  const row = (title: string, figure: keyof typeof idle, show: (value: number) => string, most: number) => {
    const added = waiting[figure] - idle[figure]
    return [title, ...[idle[figure], waiting[figure], added, most].map(show), verdict(added, most)]
  }
  const rows = [
    row('CPU each second', 'cpu', milliseconds, MOST_CPU),
    row('Heap', 'heap', megabytes, MOST_MEMORY),
    row('Resident memory', 'resident', megabytes, MOST_MEMORY),
    row('Resident memory after a restart', 'restarted', megabytes, MOST_MEMORY),
  ]
  const titles = ['Figure', 'Idle', 'Waiting', 'Added', 'Must reach', 'Result']
  return `### ${whole(RUNS)} runs waiting for a person\n\n${table(titles, rows)}`
}

function measureWaiting() {
  const args = { question: 'Which of the two accounts is meant?' }
  const model = new MockModel(() => ({ calls: [{ id: 'call_0', name: 'escalate', args }] }))
  return inScratch(async (folder, defer) => {
    defer(() => model.close())
    const provider = { baseUrl: await model.listen() }
    let served = await serveTreeline(folder, provider)
    defer(() => served.process.kill())
    const { id: treeId } = await served.api('/trees', { yaml: writeTree(buildTeam([5])) })

    async function restart(): Promise<number> {
      await served.process.kill()
      served = await serveTreeline(folder, provider)
      return (await served.process.holdings()).resident
    }
    async function startWaiting(): Promise<string> {
      const { id } = await served.api('/runs', { treeId, request: 'Close the account.' })
      await served.api(`/runs/${id}?wait=240`)
      return id
    }
    async function atRest(expected: number) {
      const { total } = await served.api('/escalations?limit=1')
      if (total !== expected) throw new Error(`${total} runs are waiting, not ${expected}.`)
      return costOfRest(served)
    }

    const restarted = await restart()
    const limit = pLimit(AT_ONCE)
    await limit.map(numbers(WARM_UP_RUNS), async () => served.api(`/runs/${await startWaiting()}/cancel`, {}))
    const idle = { ...(await atRest(0)), restarted }
    await limit.map(numbers(RUNS), startWaiting)
    return { idle, waiting: { ...(await atRest(RUNS)), restarted: await restart() } }
  })
}

async function costOfRest({ process }: Served) {
  await process.holdings()
  // Freed memory goes back to the system on another thread.
  await sleep(QUIET_SPELL / 4)
  const before = await process.usage()
  await sleep(QUIET_SPELL)
  const cpu = ((await process.usage()).cpu - before.cpu) / (QUIET_SPELL / 1000)
  const { heap, resident } = await process.holdings()
  return { cpu, heap, resident }
}
