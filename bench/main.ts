import { availableParallelism, cpus, loadavg } from 'node:os'
import { Command, InvalidArgumentError, Option } from 'commander'
import { compare } from './compare'
import { CONTENDERS, type ContenderName, usualContenders } from './contenders'
import { measureEvals } from './evals'
import { compareMcpCalls } from './mcp-call'
import { type Outcome, report } from './report'
import { reportRestart } from './restart'
import { soak } from './soak/soak'
import { reportWaiting } from './waiting'
import { WORKLOADS, type WorkloadName } from './workloads'

interface Options {
  workloads: (WorkloadName | keyof typeof TREELINE_ALONE)[]
  contenders?: ContenderName[]
  rounds: number
  profile?: boolean
  minutes: number
  rate: number
}

/** Each gives a section of the report. */
const TREELINE_ALONE = {
  KILL: ({ rounds }: Options) => reportRestart(rounds),
  WAIT: ({ rounds }: Options) => reportWaiting(rounds),
  SOAK: (options: Options) => soak(options),
  MCP: ({ rounds }: Options) => compareMcpCalls(rounds),
  EVAL: ({ rounds }: Options) => measureEvals(rounds),
}

function count(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value)
  throw new InvalidArgumentError('Give a whole number above zero.')
}

const compared = Object.keys(WORKLOADS)
const options = new Command('npm run bench --')
  .addOption(
    new Option('--workloads <names...>')
      .choices([...compared, ...Object.keys(TREELINE_ALONE)])
      .default([...compared, 'KILL', 'WAIT']),
  )
  .addOption(new Option('--contenders <names...>', 'for every chosen workload').choices(Object.keys(CONTENDERS)))
  .option('--rounds <count>', 'samples of each', count, 3)
  .option('--profile', 'save CPU profiles in bench/output, which slows every contender')
  .option('--minutes <count>', 'how long SOAK lasts', count, 20)
  .option('--rate <count>', 'runs that SOAK starts each second', count, 5)
  .parse()
  .opts<Options>()

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, at a load of ${loadavg()[0]?.toFixed(1)}`
const isCompared = (name: string): name is WorkloadName => name in WORKLOADS
const outcomes: Outcome[] = []
const sections: string[] = []

// A workload that fails must not cost the figures of the others.
for (const name of options.workloads) {
  if (isCompared(name)) {
    outcomes.push(...(await compare(name, options.contenders ?? usualContenders(name), options)))
    continue
  }
  console.error(`› ${name}…`)
  await TREELINE_ALONE[name](options).then(
    (section) => sections.push(section),
    (error) => {
      sections.push(`${name} failed. ${error}`)
      process.exitCode = 1
    },
  )
}

if (outcomes.some(({ failure }) => failure)) process.exitCode = 1
const took = `The run took ${(process.uptime() / 60).toFixed(1)} minutes.`
const medians = options.workloads.some((name) => name !== 'SOAK') ? ` Medians of ${options.rounds}.` : ''
const heading = `Node ${process.versions.node} on ${machine}.${medians} ${took}`
console.log([heading, ...report(outcomes), ...sections].join('\n\n'))
