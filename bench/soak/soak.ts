/** A mixed load with faults, held for a long time: memory and file descriptors must stay flat. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { packageRoot } from '@/server/package-root'
import { startModelServer } from '@/server/testing/model-server/model-server'
import { Dice } from '@/server/testing/simulator/dice'
import type { Holdings } from '../measured-process'
import { inScratch } from '../scratch'
import { serveTreeline } from '../serve-treeline'
import { table } from '../table'
import { megabytes, whole } from '../units'
import { faultyModel } from './faulty-model'
import { Visitors } from './visitors'

const READINGS = 10
const TOOL_SERVER = join(packageRoot, 'server', 'testing', 'mcp', 'awkward-stdio.js')

/** `rate` is in runs a second. Whatever a visitor should not have met fails the soak, after its report. */
export function soak({ minutes, rate }: { minutes: number; rate: number }): Promise<string> {
  return inScratch(async (folder, defer) => {
    const dice = new Dice(1)
    const counts = new Map<string, number>()
    const count = (what: string) => void counts.set(what, (counts.get(what) ?? 0) + 1)
    const model = await startModelServer(faultyModel(dice, count))
    defer(() => model.close())
    const ledger = join(folder, 'ledger.txt')
    const shop = {
      type: 'mcp',
      command: process.execPath,
      args: [TOOL_SERVER, ledger],
      readOnly: ['pid'],
      autoApprove: ['die'],
    }
    const served = await serveTreeline(folder, { baseUrl: model.baseUrl(), stream: true }, { shop })
    defer(() => served.process.kill())
    await served.visit('/runs')

    const visitors = new Visitors(served, dice, count)
    const underWay = new Set<Promise<unknown>>()
    const troubles: string[] = []
    const arrivals = setInterval(() => {
      const run: Promise<unknown> = visitors
        .run()
        .catch((error) => troubles.push(String(error)))
        .then(() => underWay.delete(run))
      underWay.add(run)
      // The model server would otherwise remember every call.
      model.calls.length = 0
    }, 1000 / rate)
    defer(() => clearInterval(arrivals))

    const rows: string[][] = []
    async function read(when: string) {
      const row = [when, whole(counts.get('runs') ?? 0), whole(underWay.size), ...show(await served.process.holdings())]
      console.error(`› SOAK: ${row.join(', ')}, with ${troubles.length} failures`)
      rows.push(row)
    }
    await read('0')
    for (let reading = 1; reading <= READINGS; reading++) {
      await sleep((minutes * 60_000) / READINGS)
      await read(String((minutes * reading) / READINGS))
    }
    clearInterval(arrivals)
    await Promise.all(underWay)
    await read('At rest')

    for (const line of readFileSync(ledger, 'utf8').split('\n')) if (line === 'die') count('deaths of the tool server')
    troubles.push(...model.rejected.map(({ reason }) => `The provider refused a request: ${reason}`))
    const titles = ['Minute', 'Runs so far', 'Under way', 'Heap', 'Resident memory', 'File descriptors']
    const happened = [...counts].map(([what, times]) => `${whole(times)} ${what}`).join(', ')
    const section = `### A mixed load with faults\n\n${table(titles, rows)}\n\nIn all: ${happened}.`
    if (troubles.length > 0) throw new Error([...new Set(troubles), '', section].join('\n'))
    return section
  })
}

function show({ heap, resident, descriptors }: Holdings): string[] {
  return [megabytes(heap), megabytes(resident), whole(descriptors)]
}
