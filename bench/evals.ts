/** How an eval's time and memory grow with its cases. */
import { startModelServer } from '@/server/testing/model-server/model-server'
import { routeByName } from '@/server/testing/switchboard'
import { mediansOf } from './median'
import { inScratch } from './scratch'
import { numbers } from './script'
import { serveTreeline } from './serve-treeline'
import { table } from './table'

const SIZES = [500, 5000]
const TEAMS = 10
const AGENTS = 15
/** Every so many cases, one asks for another agent than it expects. */
const MISS_EVERY = 10

/** A Markdown table. */
export async function measureEvals(rounds: number): Promise<string> {
  const rows: string[][] = []
  for (const size of SIZES) {
    const samples = []
    for (const _ of numbers(rounds)) samples.push(await measureEval(size))
    const { time, cpu, peakMemory } = mediansOf(samples)
    const seconds = (time: number) => `${(time / 1000).toFixed(1)} s`
    rows.push([String(size), seconds(time), seconds(cpu), `${Math.round(peakMemory / 2 ** 20)} MB`])
  }
  const title = `EVAL: routing only, through ${TEAMS} routers of ${AGENTS} agents, until the results are read`
  return `${title}\n\n${table(['Cases', 'Time', 'CPU', 'Peak memory'], rows)}`
}

function measureEval(size: number) {
  return inScratch(async (folder, defer) => {
    const models = await startModelServer(routeByName)
    defer(() => models.close())
    const { process, api } = await serveTreeline(folder, { baseUrl: models.provider().baseUrl })
    defer(() => process.kill())
    const before = { time: performance.now(), ...(await process.usage()) }
    const { id } = await api('/evals', { yaml: writeTree(), cases: numbers(size).map(writeCase), routingOnly: true })
    const { correct } = await api(`/evals/${id}?wait=240`)
    await api(`/evals/${id}/results`)
    if (correct !== size - size / MISS_EVERY) throw new Error(`${correct} of ${size} is not the known score.`)
    const { cpu, peakMemory } = await process.usage()
    return { time: performance.now() - before.time, cpu: cpu - before.cpu, peakMemory }
  })
}

function writeTree(): string {
  const teams = numbers(TEAMS).map((team) => [
    `team-${team}`,
    { mode: 'route', children: numbers(AGENTS).map((agent) => `agent-${team}-${agent}`) },
  ])
  const root = { mode: 'route', children: teams.map(([name]) => name) }
  return JSON.stringify({ supervisors: { root, ...Object.fromEntries(teams) } })
}

function writeCase(index: number) {
  const team = index % TEAMS
  const asked = (index + Number(index % MISS_EVERY === 0)) % AGENTS
  return {
    request: `Case ${index}, for team-${team} and agent-${team}-${asked}`,
    expected: `agent-${team}-${index % AGENTS}`,
  }
}
