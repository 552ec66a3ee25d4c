import { EventEmitter } from 'node:events'
import type { Broadcast } from '@/server/engine/broadcast'

/** For a database that one process has to itself. */
export function localBroadcast(): Broadcast {
  const topics = new EventEmitter().setMaxListeners(0)
  return {
    send: (topic, message) => queueMicrotask(() => topics.emit(topic, message)),
    listen(topic, hear) {
      topics.on(topic, hear)
      return () => topics.off(topic, hear)
    },
  }
}
