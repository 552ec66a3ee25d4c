import { LRUCache } from 'lru-cache'
import type { Broadcast } from '../broadcast'
import { DraftReader, TOKEN_BATCH } from '../drafts'
import type { Residence } from '../residence'
import type { Change } from '../watchers'
import type { Channel } from './channel'
import { INTEREST_EVERY, interestChannel, type News, newsChannel } from './news'

/** A worker's side of live runs. */
export class NewsSender {
  readonly close: () => void
  private readonly channel: Channel<News>
  private readonly watched = new LRUCache<string, DraftReader>({ max: 100_000, ttl: 3 * INTEREST_EVERY })
  private readonly streaming = new Set<string>()
  private changes: Change[] = []

  constructor(
    broadcast: Broadcast,
    private readonly residence: Residence,
  ) {
    this.channel = newsChannel(broadcast)
    this.close = interestChannel(broadcast).listen((runIds) => {
      for (const runId of runIds) {
        // From the start, for a server that has just begun to watch or has missed some.
        this.watched.set(runId, new DraftReader())
        if (residence.get(runId)) this.changed({ runId })
      }
    })
    this.channel.send({ isNewWorker: true })
  }

  changed(change: Change): void {
    if (!change.row && !this.watched.has(change.runId)) return
    this.streamed(change.runId)
    if (this.changes.push(change) > 1) return
    this.residence.clock.soon(() => this.channel.send({ changes: this.changes.splice(0) }))
  }

  streamed(runId: string): void {
    if (!this.watched.has(runId) || this.streaming.has(runId)) return
    const { clock } = this.residence
    this.streaming.add(runId)
    clock.at(clock.now() + TOKEN_BATCH, () => {
      this.streaming.delete(runId)
      const tokens = this.watched.get(runId)?.readOn(this.residence.get(runId)?.effects.calls)
      if (tokens) this.channel.send({ runId, tokens })
    })
  }
}
