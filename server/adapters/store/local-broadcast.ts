import type { Broadcast } from '@/server/engine/broadcast'

type Listener = (message?: string) => void

/** For a process that has the database to itself. */
export class LocalBroadcast implements Broadcast {
  private readonly listeners = new Map<string, Set<Listener>>()

  send(topic: string, message?: string): void {
    const listeners = this.listeners.get(topic)
    // Not at once, or the listener would run in the middle of the sender's work.
    for (const hear of listeners ?? []) queueMicrotask(() => listeners?.has(hear) && hear(message))
  }

  /** Tells every listener that it may have missed some. */
  missed(): void {
    for (const topic of this.listeners.keys()) this.send(topic)
  }

  listen(topic: string, hear: Listener): () => void {
    const listeners = this.listeners.get(topic) ?? new Set()
    this.listeners.set(topic, listeners.add(hear))
    return () => {
      if (listeners.delete(hear) && listeners.size === 0) this.listeners.delete(topic)
    }
  }
}
