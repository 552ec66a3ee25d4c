import type { Store } from '@/server/adapters/store/open-store'
import { type TemporalSettings, taskQueueOf } from '@/server/adapters/temporal/temporal-settings'
import { systemClock } from '@/server/engine/clock'
import { type ClusterStatus, clusterStatus } from '@/server/engine/cluster/cluster-status'
import type { Drive } from '@/server/engine/cluster/dispatcher'
import { installationId } from '@/server/engine/cluster/installation'
import { ServerEvals } from '@/server/engine/cluster/server-evals'
import { ServerPlacement } from '@/server/engine/cluster/server-placement'
import { WorkerPlacement } from '@/server/engine/cluster/worker-placement'
import { Engine, type EngineOptions } from '@/server/engine/engine'
import { EvalHost, type EvalPlacement } from '@/server/engine/evals/eval-host'
import { loadTemporal } from './load-temporal'
import { logError } from './log'

/** An engine that takes its part in a cluster. */
export interface Member {
  engine: Engine
  evalPlacement: EvalPlacement
  status(): Promise<ClusterStatus>
  /** Only a worker's. */
  work?: { drive: Drive; taskQueue: string }
  close(): Promise<void>
}

/** As a worker, or else as a server; a command that runs in its own process is a server with no HTTP. */
export async function joinCluster(
  settings: TemporalSettings,
  store: Store,
  options: EngineOptions & { worker?: { grace: number } },
): Promise<Member> {
  const { TemporalDispatcher } = await loadTemporal(() => import('@/server/adapters/temporal/temporal-dispatcher'))
  const installation = await installationId(store.settings)
  const dispatcher = new TemporalDispatcher(settings, installation, logError)
  const { broadcast, journal } = store
  const clock = systemClock
  const cluster = { dispatcher, broadcast, store, clock, onError: logError }
  const { worker } = options

  const engine = new Engine({
    ...options,
    join: ({ residence, watchers }) =>
      worker
        ? new WorkerPlacement({ ...cluster, ...worker, evals: () => host }, residence)
        : new ServerPlacement(cluster, residence, watchers),
  })
  const { placement } = engine
  const taskQueue = taskQueueOf(installation)
  const evalSetting = { engine, journal, store: store.evals, clock, onError: logError }
  const host: EvalHost = new EvalHost(evalSetting)
  return {
    engine,
    evalPlacement: placement instanceof ServerPlacement ? new ServerEvals(placement, host, evalSetting) : host,
    work: placement instanceof WorkerPlacement ? { drive: placement.drive, taskQueue } : undefined,
    status: clusterStatus(broadcast, dispatcher, clock),
    close: () => dispatcher.close(),
  }
}
