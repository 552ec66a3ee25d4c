/** Milliseconds for which streamed text gathers before it is sent. */
export const TOKEN_BATCH = 50

/** By call, what those in flight have written so far. */
export type Drafts = ReadonlyMap<number, { text: string }>

/** What a call has written from `offset` on. It is never stored: the call's reply takes its place. */
export interface Tokens {
  call: number
  offset: number
  text: string
}

/** One reader's place in a run's drafts. */
export class DraftReader {
  private offsets = new Map<number, number>()

  /** For each call that began by the event `last`, what has come since the reading before. */
  readOn(drafts: Drafts | undefined, last = Number.POSITIVE_INFINITY): Tokens[] {
    const tokens = [...(drafts ?? [])]
      .filter(([call]) => call <= last)
      .map(([call, { text }]) => ({
        call,
        offset: this.offsets.get(call) ?? 0,
        text: text.slice(this.offsets.get(call)),
      }))
    this.offsets = new Map(tokens.map(({ call, offset, text }) => [call, offset + text.length]))
    return tokens
  }
}
