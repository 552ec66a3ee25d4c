/** What the processes of a cluster tell each other, so that any server can show any run live. */
import type { Broadcast } from '../broadcast'
import type { Tokens } from '../drafts'
import type { Change } from '../watchers'
import { Channel } from './channel'
import type { Dispatcher } from './dispatcher'

/** A server says this often which runs it has watchers for. Workers tell of no other run's steps and text. */
export const INTEREST_EVERY = 5000

/** `tokens` has an entry for each call in flight. */
export type News = { changes: Change[] } | { runId: string; tokens: Tokens[] } | { isNewWorker: true }

export function newsChannel(broadcast: Broadcast): Channel<News> {
  return new Channel(broadcast, 'news')
}

/** The ids of watched runs. */
export function interestChannel(broadcast: Broadcast): Channel<string[]> {
  return new Channel(broadcast, 'interest')
}

/** A server asks, and each worker answers with its own id. One in another namespace would get none of its runs. */
export function rollChannel(broadcast: Broadcast, { namespace }: Dispatcher): Channel<{ worker?: string }> {
  return new Channel(broadcast, `roll ${namespace}`)
}
