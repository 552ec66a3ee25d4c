import { join } from 'node:path'
import { ApplicationFailure, Context } from '@temporalio/activity'
import { ActivityNotFoundError } from '@temporalio/client'
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from '@temporalio/worker'
import type { Drive } from '@/server/engine/cluster/dispatcher'
import { packageRoot } from '@/server/package-root'
import { type TemporalSettings, temporalFailure } from './temporal-settings'
import type { Activities } from './workflows'

/** A quarter of the heartbeat timeout, so that a busy moment is not taken for a death. */
const HEARTBEAT_EVERY = 1500

export interface TemporalWorkerOptions {
  taskQueue: string
  drive: Drive
  maxJobs: number
  warn(message: string): void
  onError(error: unknown, runId?: string): void
}

export interface TemporalWorker {
  /** Rejects if Temporal turns it away for good. */
  ended: Promise<void>
  /** Takes no more jobs, and aborts the turns of those that it has. */
  stop(): void
}

export async function startTemporalWorker(
  settings: TemporalSettings,
  options: TemporalWorkerOptions,
): Promise<TemporalWorker> {
  const { namespace } = settings
  const { taskQueue } = options
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('WARN', ({ message }) => options.warn(`Temporal: ${message}`)),
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} },
    },
  })
  const refuse = (error: unknown) => Promise.reject(temporalFailure(settings, error))
  const connection = await NativeConnection.connect(settings.connection).catch(refuse)
  const worker = await Worker.create({
    ...{ connection, namespace, taskQueue },
    workflowsPath: join(packageRoot, 'dist', 'workflows.js'),
    activities: activitiesOf(options),
    maxConcurrentActivityTaskExecutions: options.maxJobs,
    maxHeartbeatThrottleInterval: HEARTBEAT_EVERY,
    // A history is short. Were it cached here, its next step would wait for this worker even after its death.
    maxCachedWorkflows: 0,
  }).catch((error) => connection.close().then(() => refuse(error)))
  return {
    ended: worker.run().finally(() => connection.close()),
    stop: () => worker.getState() === 'RUNNING' && worker.shutdown(),
  }
}

/** A job that was handed to a frozen worker is read when it thaws, by when another may have it. A new one is too young. */
async function isStillOurs({ info, client }: Context): Promise<boolean> {
  if (Date.now() - info.currentAttemptScheduledTimestampMs < 2 * HEARTBEAT_EVERY) return true
  try {
    await client.activity.heartbeat(info.taskToken)
    return true
  } catch (error) {
    if (error instanceof ActivityNotFoundError) return false
    throw error
  }
}

function activitiesOf({ drive, onError }: TemporalWorkerOptions): Activities {
  return {
    async drive(job) {
      const context = Context.current()
      const heartbeat = setInterval(() => context.heartbeat(), HEARTBEAT_EVERY)
      const turn = { isRetry: context.info.attempt > 1, signal: context.cancellationSignal }
      const rest = await isStillOurs(context)
        .then((isOurs) => (isOurs ? drive(job, turn) : undefined))
        .catch((error) => onError(error, job.id))
      clearInterval(heartbeat)
      // A failure goes into the history, so it tells nothing of its cause.
      if (!rest) throw ApplicationFailure.create({ message: 'The job is unfinished.', category: 'BENIGN' })
      return rest
    },
  }
}
