/** What Treeline adds to a read-only MCP call. All its CPU is counted, that of the runs and model calls too. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { officialServer } from '@/server/testing/mcp/official-servers'
import { startModelServer } from '@/server/testing/model-server/model-server'
import { MeasuredProcess } from './measured-process'
import { median } from './median'
import { inScratch } from './scratch'
import { serveTreeline } from './serve-treeline'
import { answerOf } from './start-treeline'
import { table } from './table'

const CALLS_PER_RUN = 10
const WARM_UP_RUNS = 10
const RUNS = 30
const TOOL = 'read_text_file'
const CONTENT = 'lorem ipsum dolor sit amet '.repeat(76)

interface Caller {
  process: MeasuredProcess
  /** Reads the file `CALLS_PER_RUN` times, and returns how often it got the content whole. */
  run(): Promise<number>
  close?(): Promise<void>
}

const CALLERS: Record<string, (folder: string, path: string) => Promise<Caller>> = {
  'The bare client': startBareClient,
  'Treeline, ten calls in a turn': (folder, path) => startTreeline(folder, path, CALLS_PER_RUN),
  'Treeline, a model call for each': (folder, path) => startTreeline(folder, path, 1),
}

/** A Markdown table. The callers take turns, so that a busy spell falls on all alike. */
export async function compareMcpCalls(rounds: number): Promise<string> {
  const rows = Object.entries(CALLERS).map(([name, start]) => ({ name, start, samples: [] as number[] }))
  for (let round = 0; round < rounds; round++) for (const row of rows) row.samples.push(await cpuPerCall(row.start))

  const lines = rows.map(({ name, samples }) => {
    const figures = [median(samples), median(samples) - median(rows[0]?.samples ?? []), Math.max(...samples)]
    return [name, ...figures.map((figure) => `${figure.toFixed(2)} ms`)]
  })
  const title = `MCP: server-filesystem reads a 2 KB file over stdio, ${RUNS * CALLS_PER_RUN} times`
  return `${title}\n\n${table(['', 'CPU per call', 'Added', 'Slowest round'], lines)}`
}

function cpuPerCall(start: (typeof CALLERS)[string]): Promise<number> {
  return inScratch(async (folder, defer) => {
    const path = join(folder, 'note.txt')
    writeFileSync(path, CONTENT)
    const caller = await start(folder, path)
    defer(() => caller.close?.())
    defer(() => caller.process.kill())
    async function cpuAfter(runs: number): Promise<number> {
      for (let done = 0; done < runs; done++) {
        const whole = await caller.run()
        if (whole !== CALLS_PER_RUN) throw new Error(`Only ${whole} of ${CALLS_PER_RUN} calls gave the file.`)
      }
      return (await caller.process.usage()).cpu
    }
    const before = await cpuAfter(WARM_UP_RUNS)
    return ((await cpuAfter(RUNS)) - before) / (RUNS * CALLS_PER_RUN)
  })
}

async function startBareClient(folder: string, path: string): Promise<Caller> {
  const script = fileURLToPath(new URL('mcp-client.js', import.meta.url))
  const process = new MeasuredProcess(script, [JSON.stringify(officialServer('filesystem', folder))], folder)
  await process.ready()
  const call = JSON.stringify({ name: TOOL, arguments: { path }, times: CALLS_PER_RUN })
  return { process, run: async () => countWhole(await process.ask('call', call)) }
}

async function startTreeline(folder: string, path: string, callsPerTurn: number): Promise<Caller> {
  const model = await startModelServer(({ messages }) => {
    const results = messages.filter(({ role }) => role === 'tool').map(({ text }) => text)
    const toolCalls = Array.from({ length: callsPerTurn }, () => ({ name: TOOL, arguments: { path } }))
    return results.length < CALLS_PER_RUN ? { toolCalls } : String(countWhole(results))
  })
  const tools = { files: { ...officialServer('filesystem', folder), readOnly: [TOOL] } }
  const served = await serveTreeline(folder, { baseUrl: model.provider().baseUrl }, tools)
  const order = { yaml: `agents: { reader: { tools: [files/${TOOL}] } }`, request: 'Read it.' }
  const run = async () => Number(await answerOf(served, (await served.api('/runs', order)).id))
  return { process: served.process, run, close: () => model.close() }
}

function countWhole(texts: string[]): number {
  return texts.filter((text) => text.trim() === CONTENT.trim()).length
}
