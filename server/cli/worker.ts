import { createServer } from 'node:http'
import { readTemporalSettings } from '@/server/adapters/temporal/temporal-settings'
import { Readiness } from '@/server/api/http/readiness'
import { required } from '@/server/core/run/lookup'
import { TreelineError } from '@/server/core/treeline-error'
import { systemClock, within } from '@/server/engine/clock'
import { version } from '../../package.json'
import { boundHeapGrowth } from './bound-heap'
import type { LastingOptions } from './common-options'
import { DataFolder } from './data-folder'
import { reportFailure } from './exit'
import { listen } from './listen'
import { loadTemporal } from './load-temporal'
import { log, logError, startLog } from './log'
import { openServices } from './open-services'
import { stopOnSignal } from './stop-on-signal'
import { print, printJson } from './terminal'

/** If Temporal is away, it will notice by itself that this worker has gone. */
const HAND_BACK_WITHIN = 10_000

interface WorkerOptions extends LastingOptions {
  port?: number
  host: string
}

export async function worker(options: WorkerOptions): Promise<void> {
  startLog(options.logLevel)
  const settings = readTemporalSettings(process.env)
  if (!settings) {
    const advice = 'Set TEMPORAL_ADDRESS and DATABASE_URL. On one machine, “treeline serve” does all the work.'
    throw new TreelineError('bad-input', `A worker is part of a cluster. ${advice}`)
  }
  const { startTemporalWorker } = await loadTemporal(() => import('@/server/adapters/temporal/temporal-worker'))
  const opened = await openServices(new DataFolder(options.data), { ...options, isWorker: true })
  if (!opened)
    throw new TreelineError('conflict', 'A Treeline without TEMPORAL_ADDRESS is using this database. Stop it first.')

  const readiness = new Readiness(opened.checkDatabase, logError)
  const probes = createServer(
    (request, response) => readiness.answer(request, response) || response.writeHead(404).end(),
  )
  try {
    const { url } = options.port === undefined ? {} : await listen(probes, options.host, options.port)
    const { drive, taskQueue } = required(opened.work, 'worker')
    const temporal = await startTemporalWorker(settings, {
      ...{ drive, taskQueue },
      maxJobs: options.maxRuns,
      warn: (message) => log.warn(message),
      onError: logError,
    })
    await opened.services.engine.recover()
    readiness.started()
    boundHeapGrowth()
    stopOnSignal(async () => {
      readiness.stopping()
      temporal.stop()
      await opened.drain()
      await within(systemClock, HAND_BACK_WITHIN, temporal.ended)
    }, opened.close)

    const { namespace } = settings
    log.info({ version, namespace, taskQueue, maxRuns: options.maxRuns, url }, 'worker started')
    if (options.json) printJson({ namespace, taskQueue, url })
    else print(`This worker is ready, and takes up to ${options.maxRuns} runs at once.`)
    await temporal.ended
  } catch (error) {
    probes.close()
    await opened.close()
    // Temporal's worker leaves a thread behind when it fails, and that would keep the process up, doing nothing.
    process.exit(reportFailure(error, options.json === true))
  }
}
