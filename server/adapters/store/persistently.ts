import { setTimeout as sleep } from 'node:timers/promises'
import { TreelineError } from '@/server/core/treeline-error'
import { failedWith } from './sql'

/** Long enough for PostgreSQL to restart, or to fail over. */
const PATIENCE = 30_000
const LONGEST_PAUSE = 500
const MAX_CLASHES = 5

/**
 * Does a write again if it clashed with another process's, or for as long as the database is away. An attempt whose
 * reply was lost may have gone in, which `write` must allow for.
 */
export async function persistently<Result>(write: () => Promise<Result>): Promise<Result> {
  let awaySince: number | undefined
  for (let clashes = 0, pause = 25; ; ) {
    try {
      return await write()
    } catch (error) {
      if (isClash(error) && ++clashes <= MAX_CLASHES) continue
      if (!(error instanceof TreelineError && error.code === 'unavailable')) throw error
      awaySince ??= performance.now()
      if (performance.now() - awaySince > PATIENCE) throw error
      await sleep(pause)
      pause = Math.min(pause * 2, LONGEST_PAUSE)
    }
  }
}

/** A deadlock, or a shared value that one side deleted as the other began to use it. */
function isClash(error: unknown): boolean {
  return failedWith(error, 'TransactionWriteConflict') || failedWith(error, 'ForeignKeyConstraintViolation')
}
