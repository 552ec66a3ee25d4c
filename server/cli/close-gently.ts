import { once } from 'node:events'
import type { Server, ServerResponse } from 'node:http'
import { systemClock, within } from '@/server/engine/clock'

const PATIENCE = 2000

/** Returns how to close the server. A change that is under way gets its reply first; a reader can simply ask again. */
export function closeGently(server: Server): () => Promise<void> {
  const changes = new Set<ServerResponse>()
  server.prependListener('request', ({ method }, response) => {
    if (method === 'GET') return
    changes.add(response.once('close', () => changes.delete(response)))
  })
  return async () => {
    server.close()
    await within(systemClock, PATIENCE, Promise.allSettled([...changes].map((response) => once(response, 'close'))))
    server.closeAllConnections()
  }
}
