import { type Command, InvalidArgumentError, Option } from 'commander'
import type { Match } from '@/server/core/evals/route'
import type { CommonOptions } from './common-options'

export interface EvalOptions extends CommonOptions {
  routingOnly?: boolean
  singleAgent?: boolean
  match?: Match
  model?: string
  costLimit?: number
  concurrency?: number
  minAccuracy?: number
  against?: string
  junit?: string
  resume?: string
}

export function withEvalOptions(command: Command): Command {
  return command
    .argument('[tree]', 'a tree file')
    .argument('[cases]', 'a CSV or JSON Lines file with request and expected, or - for standard input')
    .option('--routing-only', 'call supervisors alone, and stand in for the agents')
    .option('--single-agent', 'run one agent with all the tree’s tools in its place')
    .addOption(
      new Option('--match <how>', 'how a route must match; exact by default').choices([
        'exact',
        'in-order',
        'any-order',
      ]),
    )
    .option('--model <model>', 'a connection/model for every node, in place of its own')
    .option('--cost-limit <dollars>', 'the most that all cases may cost together; 5 by default', positive)
    .option('--concurrency <cases>', 'how many to run at once; 8 by default', positive)
    .option('--min-accuracy <fraction>', 'exit with 1 below this, such as 0.9', fraction)
    .option('--against <eval>', 'compare with an earlier eval, by its id')
    .option('--junit <file>', 'write the results as JUnit XML')
    .addOption(
      new Option('--resume <eval>', 'in place of the two files: run the cases that this eval did not score').conflicts([
        'routingOnly',
        'singleAgent',
        'match',
        'model',
        'concurrency',
      ]),
    )
}

function positive(value: string): number {
  if (Number(value) > 0) return Number(value)
  throw new InvalidArgumentError('Give a number above zero.')
}

function fraction(value: string): number {
  // Dividing by 100 would put 90.1% a hair away from 0.901.
  const number = value.trim() ? Number(value.replace(/%$/, 'e-2')) : Number.NaN
  if (number >= 0 && number <= 1) return number
  throw new InvalidArgumentError('Give a fraction from 0 to 1, such as 0.9, or a percentage, such as 90%.')
}
