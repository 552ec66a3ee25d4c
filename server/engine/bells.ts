/**
 * Wake-ups by topic, with no queue: all that is rung while a listener is busy reaches it as one set. A slow listener
 * therefore holds nothing up, and holds no backlog.
 */
export class Bells {
  private readonly listeners = new Map<string, Set<(about?: string) => void>>()

  isHeard(topic: string): boolean {
    return this.listeners.has(topic)
  }

  get topics(): string[] {
    return [...this.listeners.keys()]
  }

  ring(topic: string, about?: string): void {
    for (const listener of this.listeners.get(topic) ?? []) listener(about)
  }

  /** Yields once at the start, so that a listener can look at what it has missed with no gap. */
  async *listen(topic: string, signal: AbortSignal): AsyncGenerator<Set<string>> {
    let rung: Set<string> | undefined = new Set()
    let wake = () => {}
    const listener = (about?: string) => {
      rung ??= new Set()
      if (about !== undefined) rung.add(about)
      wake()
    }
    const listeners = this.listeners.get(topic) ?? new Set()
    // At once, since a listener that has hung up may never ask for another value.
    const leave = () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(topic)
      wake()
    }
    this.listeners.set(topic, listeners.add(listener))
    signal.addEventListener('abort', leave)
    try {
      while (!signal.aborted) {
        const heard = rung
        rung = undefined
        if (heard) yield heard
        else await new Promise<void>((resolve) => (wake = resolve))
      }
    } finally {
      signal.removeEventListener('abort', leave)
      leave()
    }
  }
}
