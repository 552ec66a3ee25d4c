import type { Broadcast } from '../broadcast'
import { type Clock, sleep } from '../clock'
import type { Dispatcher } from './dispatcher'
import { rollChannel } from './news'

const ANSWER_WITHIN = 300
/** A busy worker is slow to answer, and is not to be taken for none. */
const LONGEST_WAIT = 2100

export interface ClusterStatus {
  isCluster: boolean
  /** Those that answered just now. It is only shown: Temporal alone decides where runs go. */
  workers: number
  reachesTemporal: boolean
}

export const ONE_MACHINE: ClusterStatus = { isCluster: false, workers: 1, reachesTemporal: false }

/** Temporal lists a worker for minutes after its death, so the workers are asked. Callers share a roll call. */
export function clusterStatus(
  broadcast: Broadcast,
  dispatcher: Dispatcher,
  clock: Clock,
): () => Promise<ClusterStatus> {
  const roll = rollChannel(broadcast, dispatcher)
  const { signal } = new AbortController()
  let underWay: Promise<ClusterStatus> | undefined

  async function countWorkers(): Promise<number> {
    const workers = new Set<string>()
    const stop = roll.listen(({ worker }) => worker && workers.add(worker))
    roll.send({})
    for (let waited = 0; workers.size === 0 && waited < LONGEST_WAIT; waited += ANSWER_WITHIN) {
      await sleep(clock, ANSWER_WITHIN, signal)
    }
    stop()
    return workers.size
  }

  return () => {
    underWay ??= Promise.all([countWorkers(), dispatcher.isReachable()])
      .then(([workers, reachesTemporal]) => ({ isCluster: true, workers, reachesTemporal }))
      .finally(() => (underWay = undefined))
    return underWay
  }
}
