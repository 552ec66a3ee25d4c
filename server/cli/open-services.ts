import { openAccounts } from '@/server/adapters/accounts/open-accounts'
import { readConfig } from '@/server/adapters/connections/config-file'
import { openConnections } from '@/server/adapters/connections/open-connections'
import { openStore } from '@/server/adapters/store/open-store'
import { openTraceSender } from '@/server/adapters/telemetry/trace-sender'
import { readTemporalSettings } from '@/server/adapters/temporal/temporal-settings'
import { openTools } from '@/server/adapters/tools/open-tools'
import { samples } from '@/server/adapters/tools/samples/samples'
import { WebhookSender } from '@/server/adapters/webhook/webhook-sender'
import type { Services } from '@/server/api/context'
import { TreelineError } from '@/server/core/treeline-error'
import { systemClock } from '@/server/engine/clock'
import { ONE_MACHINE } from '@/server/engine/cluster/cluster-status'
import { Engine, type EngineOptions } from '@/server/engine/engine'
import { Evals } from '@/server/engine/evals/evals'
import { Retention } from '@/server/engine/retention'
import type { LastingOptions } from './common-options'
import type { DataFolder } from './data-folder'
import { joinCluster, type Member } from './join-cluster'
import { log, logError } from './log'
import { logAppend } from './log-activity'
import { checkDatabase, openRoom } from './open-room'

type Setting = Partial<Pick<LastingOptions, 'config' | 'maxRuns' | 'grace'>> & { isWorker?: boolean }

export interface OpenServices {
  services: Services
  work: Member['work']
  /** Begins what only a server does by itself: sending webhook messages, and deleting old runs. */
  startChores(ownUrl: string): void
  /** Rejects unless the database can be written. */
  checkDatabase(): Promise<void>
  /** Lets the calls that are under way finish, and starts no more. */
  drain(): Promise<void>
  close(): Promise<void>
}

/** Joins the store, the connections and the engine, and resumes nothing. Undefined if another process has the folder. */
export async function openServices(folder: DataFolder, setting: Setting): Promise<OpenServices | undefined> {
  const temporal = readTemporalSettings(process.env)
  folder.prepare()
  const { DATABASE_URL: url, TREELINE_SECRET_KEY: secret } = process.env
  const room = openRoom(folder)
  const store = await room
    .withReserve(() => openStore(folder.path, { url, shared: temporal !== undefined, secret: secret?.trim() }))
    .catch(async (error) => {
      await room.close()
      throw error instanceof TreelineError ? error : folder.unusable(error)
    })
  if (!store) return room.close().then(() => undefined)

  // A cluster's processes can share a folder, so an address there may be that of a live server.
  const withdraw = () => (!temporal || folder.server()?.pid === process.pid) && folder.withdraw()
  try {
    // An address that is there now was left by a server that was killed.
    withdraw()
    room.look()
    const { journal, catalog, archive, outbox, trees, settings } = store
    const { env } = process
    const { maxRuns, grace = 0 } = setting
    const shared = { broadcast: temporal && store.broadcast, onError: logError }
    const options = { config: await readConfig(setting.config, env), dataDir: folder.path, env, settings, ...shared }
    const chores = { settings, clock: systemClock, onError: logError }
    const webhook = new WebhookSender({ ...options, ...chores, outbox })
    const connections = await openConnections(options)
    const tools = await openTools({ ...options, samples })
    const traces = openTraceSender(env, { journal, warn: (text) => log.warn(text) })
    const engineOptions: EngineOptions = {
      ...{ journal, catalog, models: connections, tools, room, maxRuns, onError: logError, onCommit: logAppend },
      onFinished: ({ id, evalId }) => evalId ?? traces?.add(id),
    }
    const worker = setting.isWorker ? { grace } : undefined
    const member = temporal && (await joinCluster(temporal, store, { ...engineOptions, worker }))
    const engine = member?.engine ?? new Engine(engineOptions)
    const retention = new Retention({ ...chores, archive, room, onDeleted: (runId) => engine.watchers.deleted(runId) })
    const evals = new Evals({ ...chores, engine, journal, retention, store: store.evals }, member?.evalPlacement)
    return {
      checkDatabase: () => checkDatabase(settings, room),
      work: member?.work,
      services: {
        accounts: openAccounts(store.database, logError),
        clusterStatus: member?.status ?? (async () => ONE_MACHINE),
        room,
        evals,
        cases: store.cases,
        engine,
        journal,
        catalog,
        retention,
        webhook,
        trees,
        connections,
        tools,
      },
      startChores(ownUrl) {
        webhook.start(ownUrl)
        retention.start()
      },
      async drain() {
        await Promise.all([evals.close(), engine.drain(grace), room.isFull && room.close()])
      },
      async close() {
        withdraw()
        await Promise.all([webhook.close(), retention.close(), evals.close()])
        await Promise.all([engine.close(), room.close()])
        await Promise.all([traces?.close(), tools.close(), member?.close()])
        await connections.close()
        await store.close()
      },
    }
  } catch (error) {
    await room.close()
    await store.close()
    throw error
  }
}
