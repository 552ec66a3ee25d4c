import { createHash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import type { EventOf, RunEvent } from '@/server/core/run/events'
import type { Attachment } from '@/server/core/run/model-call'
import type { PrismaClient } from './generated/client'

/** An event as it is stored: a setup, prompt or attachment is replaced by its hash. */
export type StoredEvent =
  | Exclude<RunEvent, { type: 'run.started' | 'run.forked' | 'prompt.written' }>
  | (Omit<EventOf<'run.started'>, 'setup' | 'attachments'> & { setup: string; attachments?: string[] })
  | (Omit<EventOf<'run.forked'>, 'setup'> & { setup: string })
  | (Omit<EventOf<'prompt.written'>, 'prompt'> & { prompt: string })

/** What a commit must store with its events. */
export class Unstored {
  /** JSON by hash. */
  readonly values = new Map<string, string>()
  readonly uses: [runId: string, hash: string][] = []
}

/**
 * Setups and prompts repeat from run to run, and attachments in each follow-up and fork. So each is stored once, for as
 * long as a run uses it.
 */
export class SharedValues {
  private readonly hashes = new WeakMap<object, string>()
  /** What was committed. It may have been deleted since, and then the database refuses a commit that uses it. */
  private readonly stored = new LRUCache<string, string>({
    maxSize: 32_000_000,
    sizeCalculation: (json) => json.length,
  })

  constructor(private readonly prisma: PrismaClient) {}

  pack(runId: string, event: RunEvent, unstored: Unstored): StoredEvent {
    const use = (value: object) => this.use(runId, value, unstored)
    switch (event.type) {
      case 'run.started':
        return { ...event, setup: use(event.setup), attachments: event.attachments?.map(use) }
      case 'run.forked':
        return { ...event, setup: use(event.setup) }
      case 'prompt.written':
        return { ...event, prompt: use(event.prompt) }
      default:
        return event
    }
  }

  committed({ values }: Unstored): void {
    for (const [hash, json] of values) this.stored.set(hash, json)
  }

  forget({ uses }: Unstored): void {
    for (const [, hash] of uses) this.stored.delete(hash)
  }

  async unpack(events: StoredEvent[]): Promise<RunEvent[]> {
    const unpacked: RunEvent[] = []
    for (const event of events) {
      if (event.type === 'run.started') unpacked.push(await this.unpackStart(event))
      else if (event.type === 'run.forked') unpacked.push({ ...event, setup: await this.valueOf(event.setup) })
      else if (event.type === 'prompt.written') unpacked.push({ ...event, prompt: await this.valueOf(event.prompt) })
      else unpacked.push(event)
    }
    return unpacked
  }

  private async unpackStart({ attachments, ...event }: StoredEvent & { type: 'run.started' }): Promise<RunEvent> {
    const start: EventOf<'run.started'> = { ...event, setup: await this.valueOf(event.setup) }
    if (attachments) start.attachments = await Promise.all(attachments.map((hash) => this.valueOf<Attachment>(hash)))
    return start
  }

  private use(runId: string, value: object, { values, uses }: Unstored): string {
    const hash = this.hashOf(value, values)
    uses.push([runId, hash])
    return hash
  }

  private hashOf(value: object, unstored: Unstored['values']): string {
    const known = this.hashes.get(value)
    if (known && (this.stored.get(known) || unstored.has(known))) return known

    const json = JSON.stringify(value)
    const hash = createHash('sha256').update(json).digest().toString('base64url', 0, 18)
    this.hashes.set(value, hash)
    if (!this.stored.has(hash)) unstored.set(hash, json)
    return hash
  }

  private async valueOf<Value>(hash: string): Promise<Value> {
    return JSON.parse(this.stored.get(hash) ?? (await this.load(hash)))
  }

  private async load(hash: string): Promise<string> {
    const { value } = await this.prisma.shared.findUniqueOrThrow({ where: { hash } })
    this.stored.set(hash, value)
    return value
  }
}
