import { randomUUID } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { formatCount } from '@/server/core/format'
import type { Broadcast } from '@/server/engine/broadcast'
import { refusal } from '../api-error'

const TOPIC = 'guesses'
const WINDOW = 10 * 60_000
const MAX_KEYS = 100_000

/** By key, how many wrong guesses it may have in the window. */
export type Allowances = Record<string, number>

type Note = [guess: string, keys: string[], counts: boolean]

/**
 * Counts wrong guesses. Each server keeps the counts in memory and tells the others, so a stranger causes no write, and
 * a right token costs no query.
 */
export class Throttle {
  /** By key, when each of its guesses stops counting, oldest first. */
  private readonly guesses = new LRUCache<string, Map<string, number>>({ maxSize: MAX_KEYS, sizeCalculation: () => 1 })

  constructor(
    private readonly broadcast: Broadcast,
    private readonly now = Date.now,
  ) {
    broadcast.listen(TOPIC, (message) => message && this.note(JSON.parse(message)))
  }

  get isEmpty(): boolean {
    return this.guesses.size === 0
  }

  /** Refuses a right guess too, or guessing could go on. */
  refuseIfSpent(allowances: Allowances): void {
    for (const [key, allowed] of Object.entries(allowances)) {
      const until = [...this.current(key).values()].at(-allowed)
      if (until === undefined) continue
      const wait = formatCount(Math.ceil((until - this.now()) / 60_000), 'minute')
      throw refusal('throttled', `There have been too many wrong tries. Try again in ${wait}.`)
    }
  }

  /** The same guess counts once, so a script with an old token shuts nobody out. */
  count(key: string, guess: string): void {
    if (!this.current(key).has(guess)) this.tell([guess, [key], true])
  }

  /** Counts a guess before it is checked, so that many at once gain nothing, and takes it back unless it was wrong. */
  async attempt<Result>(allowances: Allowances, check: () => Promise<Result>): Promise<Result> {
    this.refuseIfSpent(allowances)
    const [guess, keys] = [randomUUID(), Object.keys(allowances)]
    this.tell([guess, keys, true])
    let isWrong = false
    try {
      const result = await check()
      isWrong = !result
      return result
    } finally {
      if (!isWrong) this.tell([guess, keys, false])
    }
  }

  private tell(note: Note): void {
    this.note(note)
    this.broadcast.send(TOPIC, JSON.stringify(note))
  }

  private note([guess, keys, counts]: Note): void {
    for (const key of keys) {
      const guesses = this.current(key)
      if (!counts) guesses.delete(guess)
      else if (!guesses.has(guess)) guesses.set(guess, this.now() + WINDOW)
      this.guesses.set(key, guesses.size > 0 ? guesses : undefined)
    }
  }

  private current(key: string): Map<string, number> {
    const guesses = this.guesses.get(key) ?? new Map<string, number>()
    for (const [guess, until] of guesses) if (until <= this.now()) guesses.delete(guess)
    if (guesses.size === 0) this.guesses.delete(key)
    return guesses
  }
}
