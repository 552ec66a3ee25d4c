import { availableParallelism, cpus, loadavg } from 'node:os'
import { chromium } from '@playwright/test'
import { Argument, Command } from 'commander'
import { findBrowser } from '@/scripts/find-browser.js'
import { TestServer } from '@/server/testing/test-server'
import { table } from '../table'
import type { Area } from './area'
import { editor } from './editor'
import { lists } from './lists'
import { busyServer, longRun, openRun } from './run-page'
import { shapes } from './shapes'

const AREAS: Record<string, Area> = {
  editor,
  lists,
  'run-open': openRun,
  'run-busy': busyServer,
  'run-long': longRun,
  shapes,
}

const { args: chosen } = new Command('npm run bench:browser --')
  .addArgument(new Argument('[areas...]', 'all of them, unless some are named').choices(Object.keys(AREAS)))
  .parse()

const browser = await chromium.launch({
  executablePath: await findBrowser(),
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync'],
})
console.log(`Chromium ${browser.version()}, headless, on ${availableParallelism()} cores of ${cpus()[0]?.model}.`)

for (const [name, area] of Object.entries(AREAS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue
  const server = await TestServer.start()
  const rows: string[][] = []
  function record(what: string, milliseconds: readonly number[]) {
    const figures = [0.5, 0.95, 1].map((share) => `${Math.round(percentile(milliseconds, share))} ms`)
    rows.push([what, ...figures, String(milliseconds.length)])
    console.error(`› ${what}: ${figures.join(', ')}`)
  }
  try {
    const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1440, height: 900 } })
    await context.request.get(server.signInUrl, { maxRedirects: 0 })
    await area({ server, context, record })
    await context.close()
  } finally {
    await server.close()
  }
  const report = table(['', 'Median', 'p95', 'Slowest', 'Samples'], rows)
  console.log(`\n${name}, ending at a load of ${loadavg()[0]?.toFixed(1)}\n\n${report}`)
}
await browser.close()

/** By nearest rank, so it is always a time that was measured. */
function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN
}
