import { createHash } from 'node:crypto'
import { z } from 'zod'
import { canonicalJson, type JsonObject } from '@/server/core/json'
import { TreelineError } from '@/server/core/treeline-error'
import type { Claim } from '@/server/engine/journal'
import type { Context } from './context'

export const idempotencyKey = z
  .string()
  .min(1)
  .max(255)
  .optional()
  .describe('Makes a repeat of this request return what it began, and begin no other.')

/** By key, the last request that is under way. */
const queues = new Map<string, Promise<unknown>>()

/**
 * Calls `start` unless this key has begun a run already. The engine stores the claim in the run's first commit, so
 * there is never a run without its key, or a key without its run.
 */
export async function startOnce(
  { catalog, personId }: Context,
  { idempotencyKey: given, ...request }: JsonObject & { idempotencyKey?: string },
  start: (claim?: Claim) => Promise<{ id: string }>,
): Promise<{ id: string }> {
  if (given === undefined) return start()
  const claim = { key: digest({ personId, given }), request: digest(request) }

  async function take(): Promise<{ id: string }> {
    const earlier = await catalog.claim(claim.key)
    if (earlier) return repeatOf(earlier)
    return start(claim).catch(async (error) => {
      // Another server may have stored the same key first, which fails this run's first commit.
      const winner = await catalog.claim(claim.key)
      if (winner) return repeatOf(winner)
      throw error
    })
  }

  function repeatOf(earlier: Claim & { runId: string }): { id: string } {
    if (earlier.request === claim.request) return { id: earlier.runId }
    const message = `This Idempotency-Key began ${earlier.runId} with another request. Use a new key.`
    throw new TreelineError('conflict', message)
  }

  const turn = (queues.get(claim.key) ?? Promise.resolve()).then(take, take)
  queues.set(claim.key, turn)
  return turn.finally(() => queues.get(claim.key) === turn && queues.delete(claim.key))
}

function digest(value: JsonObject): string {
  return createHash('sha256').update(canonicalJson(value)).digest('base64url')
}
