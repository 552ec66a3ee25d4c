/**
 * Each feature through the API and the command line, at a usual size and at ten times that, each on a fresh server.
 * CPU is the server's and the command's. A growth above 10 is faster than the job's; a cold start hides a little of it.
 * Peak memory is the server's since it started, so it includes the shape's earlier rows.
 */
import { availableParallelism, cpus, loadavg } from 'node:os'
import { join } from 'node:path'
import { Argument, Command } from 'commander'
import { inScratch, OUTPUT } from '../scratch'
import { table } from '../table'
import { megabytes, milliseconds, whole } from '../units'
import { openDesk, type Shape } from './desk'
import { RUN_SHAPES } from './run-shapes'
import { STORE_SHAPES } from './store-shapes'

const SHAPES = { ...RUN_SHAPES, ...STORE_SHAPES }
const TITLES = ['Shape', 'What', 'Time', 'At 10×', 'CPU', 'At 10×', 'CPU growth', 'Peak memory', 'At 10×']

const command = new Command('npm run bench:wide --')
  .addArgument(new Argument('[shapes...]', 'all of them, unless some are named').choices(Object.keys(SHAPES)))
  .option('--profile', 'write CPU profiles of the server to bench/output')
  .parse()
const { profile } = command.opts()

function measure(name: string, shape: Shape, size: number) {
  return inScratch(async (folder, defer) => {
    await shape.fill?.(folder, size)
    const desk = await openDesk(folder, defer, shape.tools?.(size) ?? 0)
    if (profile) await desk.process.ask('startProfile')
    await shape.measure(desk, size)
    if (profile) await desk.process.ask('saveProfile', join(OUTPUT, `${name}-${size}.cpuprofile`))
    return desk.timings
  })
}

const rows: string[][] = []
for (const [name, shape] of Object.entries(SHAPES)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue
  try {
    const usual = await measure(name, shape, shape.usual)
    const tenfold = await measure(name, shape, 10 * shape.usual)
    for (const [index, [what, small]] of [...usual].entries()) {
      const large = tenfold.get(what) ?? small
      const row = [
        index === 0 ? `${name}: ${whole(shape.usual)} or ${whole(10 * shape.usual)} ${shape.unit}` : '',
        what,
        ...[small.time, large.time, small.cpu, large.cpu].map(milliseconds),
        (large.cpu / small.cpu).toFixed(1),
        ...[small.peakMemory, large.peakMemory].map(megabytes),
      ]
      rows.push(row)
      console.error(`› ${name}: ${row.slice(1).join(', ')}`)
    }
  } catch (error) {
    console.error(`${name} went wrong.`, error)
    process.exitCode = 1
  }
}
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`
console.log(`Node ${process.versions.node} on ${machine}, ending at a load of ${loadavg()[0]?.toFixed(1)}.\n`)
console.log(table(TITLES, rows))
