import { join } from 'node:path'
import { CONTENDERS, type ContenderName } from './contenders'
import { measure } from './measure'
import { describe, type Outcome } from './report'
import { OUTPUT } from './scratch'
import { seconds } from './units'
import { WORKLOADS, type WorkloadName } from './workloads'

/** Contenders take turns, so that a busy spell falls on all alike. */
export async function compare(
  workload: WorkloadName,
  contenders: ContenderName[],
  { rounds, profile }: { rounds: number; profile?: boolean },
): Promise<Outcome[]> {
  const outcomes = contenders.map((contender): Outcome => ({ workload, contender, samples: [] }))
  for (let round = 1; round <= rounds; round++) {
    for (const outcome of outcomes.filter(({ failure }) => !failure)) {
      const { contender, samples } = outcome
      const profileFile = profile ? join(OUTPUT, `${workload}-${contender}.cpuprofile`) : undefined
      const startedAt = performance.now()
      const news = await measure(CONTENDERS[contender].start, WORKLOADS[workload], profileFile).then(
        (sample) => {
          samples.push(sample)
          return describe(sample)
        },
        (error) => (outcome.failure = String(error)),
      )
      console.error(`› ${workload}, ${contender}, round ${round} (${seconds(performance.now() - startedAt)}): ${news}`)
    }
  }
  return outcomes
}
