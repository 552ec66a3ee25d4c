import type { Brief } from '../state'
import type { Step } from './step'

const FIRST_BACKOFF = 1000
const MAX_BACKOFF = 30_000
/** A server that asks for a longer wait than this is away, not busy. */
const MAX_RETRY_AFTER = 120_000

/** When to try again after so many `faults` in a row. Undefined if the node is not to. */
export function nextTry(step: Step, { node }: Brief, faults: number, retryAfter = 0): number | undefined {
  if (faults > node.retries || retryAfter > MAX_RETRY_AFTER) return undefined
  const backoff = Math.min(MAX_BACKOFF, FIRST_BACKOFF * 2 ** (faults - 1))
  const spread = jitter(step) * (backoff / 2)
  return step.now + Math.ceil(Math.max(retryAfter, backoff / 2) + spread)
}

/** From 0 to 1. Multiples of the golden ratio spread evenly, which keeps siblings apart with no randomness. */
function jitter({ state }: Step): number {
  return (((state.start.at % 1000) + state.events.length) * 0.618_033_988_75) % 1
}
