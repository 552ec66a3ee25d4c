import { LRUCache } from 'lru-cache'
import type { Identity } from '@/server/engine/accounts'

/** Word of a change clears the memory at once. These bound how long it can be wrong if that word is lost. */
const REMEMBERED_FOR = 5000
const STREAMS_ARE_CHECKED_EVERY = 10_000

/** A session or an API token, and how to find out whose it is. */
export interface Credential {
  key: string
  look(): Promise<Identity | undefined>
}

interface Line {
  credential: Credential
  identity: Identity
  cut(): void
}

/** Spares the database a query for each request, and cuts off whoever is no longer what they came in as. */
export class KnownCallers {
  private readonly known = new LRUCache<string, ReturnType<Credential['look']>>({ max: 1000, ttl: REMEMBERED_FOR })
  private readonly lines = new Set<Line>()

  constructor() {
    setInterval(() => this.checkAll(), STREAMS_ARE_CHECKED_EVERY).unref()
  }

  identify({ key, look }: Credential): Promise<Identity | undefined> {
    const known = this.known.get(key)
    if (known) return known
    const looking = look()
    const forget = () => this.known.delete(key)
    this.known.set(key, looking)
    looking.then((found) => found ?? forget(), forget)
    return looking
  }

  /** Returns how to let go of it. */
  watch(line: Line): () => void {
    this.lines.add(line)
    // There may have been a change since it was identified.
    void this.check(line)
    return () => this.lines.delete(line)
  }

  forgetAll(): void {
    this.known.clear()
    this.checkAll()
  }

  private checkAll(): void {
    for (const line of this.lines) void this.check(line)
  }

  private async check(line: Line): Promise<void> {
    const now = await this.identify(line.credential).catch(() => undefined)
    if (now?.role !== line.identity.role && this.lines.delete(line)) line.cut()
  }
}
