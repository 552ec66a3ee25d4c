import type { Broadcast } from '../broadcast'
import { type Clock, every } from '../clock'
import type { Drafts, Tokens } from '../drafts'
import type { Change, DistantRuns, Watchers } from '../watchers'
import type { Channel } from './channel'
import { INTEREST_EVERY, interestChannel, type News, newsChannel } from './news'

/** A server's side of live runs. Its watchers read events from the journal, so lost news only makes them late. */
export class NewsReader implements DistantRuns {
  private readonly news: Channel<News>
  private readonly interest: Channel<string[]>
  private readonly watched = new Map<string, Drafts>()
  private readonly closing = new AbortController()

  constructor(
    broadcast: Broadcast,
    private readonly watchers: Watchers,
    clock: Clock,
  ) {
    this.news = newsChannel(broadcast)
    this.interest = interestChannel(broadcast)
    const stop = this.news.listen(
      (news) => this.hear(news),
      () => this.renew(true),
    )
    this.closing.signal.addEventListener('abort', stop)
    void every(clock, INTEREST_EVERY, this.closing.signal, () => this.renew(false))
  }

  watch(runId: string): void {
    if (!this.watched.has(runId)) this.watched.set(runId, new Map())
    this.interest.send([runId])
  }

  drafts(runId: string): Drafts | undefined {
    return this.watched.get(runId)
  }

  deleted(runId: string): void {
    this.tell({ runId, row: 'listed' })
  }

  /** Of what this server has changed itself. */
  tell(change: Change): void {
    this.news.send({ changes: [change] })
  }

  close(): void {
    this.closing.abort()
  }

  private hear(news: News): void {
    if ('changes' in news) for (const change of news.changes) this.watchers.changed(change)
    else if ('tokens' in news) this.addTokens(news.runId, news.tokens)
    else this.renew(false)
  }

  private addTokens(runId: string, tokens: Tokens[]): void {
    const before = this.watched.get(runId)
    if (!before) return
    const drafts = tokens.map(({ call, offset, text }) => {
      const known = before.get(call)?.text ?? ''
      return [call, { text: offset > known.length ? known : known.slice(0, offset) + text }] as const
    })
    this.watched.set(runId, new Map(drafts))
    this.watchers.streamed(runId)
  }

  private renew(hasMissedSome: boolean): void {
    const runIds = new Set(this.watchers.watched)
    for (const runId of this.watched.keys()) if (!runIds.has(runId)) this.watched.delete(runId)
    if (runIds.size > 0) this.interest.send([...runIds])
    this.watchers.lookAgain(hasMissedSome)
  }
}
