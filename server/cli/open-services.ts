import { readConfig } from '@/server/adapters/connections/config-file'
import { openConnections } from '@/server/adapters/connections/open-connections'
import { openStore } from '@/server/adapters/store/open-store'
import { openTraceSender } from '@/server/adapters/telemetry/trace-sender'
import { openTools } from '@/server/adapters/tools/open-tools'
import { samples } from '@/server/adapters/tools/samples/samples'
import { WebhookSender } from '@/server/adapters/webhook/webhook-sender'
import type { Services } from '@/server/api/context'
import { TreelineError } from '@/server/core/treeline-error'
import { systemClock } from '@/server/engine/clock'
import { Engine } from '@/server/engine/engine'
import { Evals } from '@/server/engine/evals/evals'
import { Retention } from '@/server/engine/retention'
import type { DataFolder } from './data-folder'
import { log, logError } from './log'
import { checkDatabase, openRoom } from './open-room'

export interface OpenServices {
  services: Services
  /** Begins what only a server does by itself: sending webhook messages, and deleting old runs. */
  startChores(ownUrl: string): void
  /** Rejects unless the database can be written. */
  checkDatabase(): Promise<void>
  close(): Promise<void>
}

/** Joins the store, the connections and the engine, and resumes nothing. Undefined if another process has the folder. */
export async function openServices(folder: DataFolder, configFile?: string): Promise<OpenServices | undefined> {
  folder.prepare()
  const room = openRoom(folder)
  const store = await room
    .withReserve(() => openStore(folder.path))
    .catch(async (error) => {
      await room.close()
      throw error instanceof TreelineError ? error : folder.unusable(error)
    })
  if (!store) return room.close().then(() => undefined)

  try {
    // An address that is there now was left by a server that was killed.
    folder.withdraw()
    room.look()
    const { journal, catalog, archive, outbox, trees, settings } = store
    const { env } = process
    const options = { config: await readConfig(configFile, env), dataDir: folder.path, env, settings }
    const chores = { settings, clock: systemClock, onError: logError }
    const webhook = new WebhookSender({ ...options, ...chores, outbox })
    const connections = await openConnections(options)
    const tools = await openTools({ ...options, samples })
    const traces = openTraceSender(env, { journal, warn: (text) => log.warn(text) })
    const engine = new Engine({
      ...{ journal, catalog, models: connections, tools, onError: logError },
      onFinished: ({ id, evalId }) => evalId ?? traces?.add(id),
    })
    const retention = new Retention({ ...chores, archive, room, onDeleted: (runId) => engine.watchers.deleted(runId) })
    const evals = new Evals({ ...chores, engine, journal, retention, store: store.evals })
    return {
      checkDatabase: () => checkDatabase(settings, room),
      services: {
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
      async close() {
        folder.withdraw()
        await Promise.all([webhook.close(), retention.close(), evals.close()])
        await Promise.all([engine.close(), room.close()])
        await Promise.all([traces?.close(), tools.close()])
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
