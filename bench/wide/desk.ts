import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { treeline } from '@/server/testing/treeline-process'
import { mediansOf } from '../median'
import { MockModel } from '../mock-model'
import type { Defer } from '../scratch'
import { numbers } from '../script'
import { serveTreeline } from '../serve-treeline'
import { type Order, obey, prose, USUAL_BYTES, writeOrder } from './orders'

/** Milliseconds, and bytes. */
export interface Timing {
  time: number
  cpu: number
  peakMemory: number
}

export interface Shape {
  /** What its sizes count. */
  unit: string
  usual: number
  /** Before the server starts. */
  fill?(data: string, size: number): Promise<void>
  /** How many tools the shop has besides `read` and `write`. */
  tools?(size: number): number
  measure(desk: Desk, size: number): Promise<void>
}

export type Desk = Awaited<ReturnType<typeof openDesk>>

const READINGS = 5

/** A fresh server with a mock model and a shop of tools, and the means to time what a user does with it. */
export async function openDesk(folder: string, defer: Defer, extraTools: number) {
  const model = new MockModel(obey)
  defer(() => model.close())
  const shop = await openShop(extraTools, defer)
  const served = await serveTreeline(folder, { baseUrl: await model.listen(), stream: true }, { shop })
  defer(() => served.process.kill())
  const timings = new Map<string, Timing>()
  let commandCpu = 0

  async function sample<Value>(act: () => Promise<Value>): Promise<[Value, Timing]> {
    const before = (await served.process.usage()).cpu + commandCpu
    const start = performance.now()
    const value = await act()
    const time = performance.now() - start
    const { cpu, peakMemory } = await served.process.usage()
    return [value, { time, cpu: cpu + commandCpu - before, peakMemory }]
  }

  async function time<Value>(what: string, act: () => Promise<Value>): Promise<Value> {
    const [value, timing] = await sample(act)
    timings.set(what, timing)
    return value
  }

  async function settled(id: string, expected = 'succeeded') {
    const run = await served.api(`/runs/${id}?wait=240`)
    if (run.status === expected) return run
    const [{ kind, reason = kind } = run] = (await served.api(`/escalations?runId=${id}`)).escalations
    throw new Error(`A run is ${run.status}, not ${expected}: ${reason}`)
  }

  /** Starts a run, and waits until it is as expected. A run that succeeds must give the whole result. */
  async function run(tree: object, order: Order, { label, expected, ...rest }: RunExtras = {}) {
    const { id } = await served.api('/runs', { yaml: JSON.stringify(tree), request: writeOrder(order, label), ...rest })
    const run = await settled(id, expected)
    if (!expected && run.output !== prose(resultBytes(order))) throw new Error('A run gave the wrong answer.')
    return run
  }

  await run({ agents: { warm: {} } }, {})
  return {
    ...served,
    timings,
    time,
    run,
    settled,
    /** For what changes nothing, and so can be done several times. */
    async timeReading(what: string, path: string): Promise<void> {
      const samples: Timing[] = []
      for (const _ of numbers(READINGS)) samples.push((await sample(() => served.api(path)))[1])
      timings.set(what, mediansOf(samples))
    },
    /** Runs `treeline` as a process, which goes through the server if it needs one. */
    async command(args: string[], stdin?: string): Promise<string> {
      const env = { TREELINE_DATA: folder, NODE_OPTIONS: `--import=${new URL('report-cpu.js', import.meta.url)}` }
      const { code, stdout, stderr } = await treeline(args, { cwd: folder, env, stdin })
      if (code !== 0) throw new Error(`treeline ${args[0]} ended with ${code}: ${stderr.slice(-1000)}`)
      commandCpu += Number(stderr.slice(stderr.lastIndexOf('\n')))
      return stdout
    },
    /** Returns its name. */
    file(name: string, content: string | object): string {
      writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
      return name
    },
  }
}

interface RunExtras {
  label?: string
  expected?: 'waiting'
  attachments?: object[]
  continues?: string
}

function resultBytes({ subtasks, each = {}, bytes = USUAL_BYTES }: Order): number {
  return subtasks ? resultBytes(each) : bytes
}

/** A web API whose every endpoint returns as many bytes as it is asked for. Returns its connection's settings. */
async function openShop(extraTools: number, defer: Defer) {
  const server = createServer(({ url = '' }, response) => response.end(prose(Number(/bytes=(\d+)/.exec(url)?.[1]))))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  defer(() => server.close().closeAllConnections())
  const schema = () => ({ type: 'object', properties: { bytes: { type: 'integer' }, key: { type: 'string' } } })
  const endpoint = (name: string) => [
    name,
    { description: `Looks in the ${name} ledger.`, path: `/${name}`, schema: schema() },
  ]
  const names = ['read', 'write', 'pay', ...numbers(extraTools).map((number) => `ledger_${number}`)]
  return {
    type: 'http',
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    readOnly: ['read'],
    autoApprove: ['write'],
    endpoints: Object.fromEntries(names.map(endpoint)),
  }
}
