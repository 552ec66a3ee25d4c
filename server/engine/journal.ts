import type { RunFigures } from '@/server/core/overview/figures'
import type { RunEvent } from '@/server/core/run/events'
import type { RunSummary } from '@/server/core/run/summary'
import { TreelineError } from '@/server/core/treeline-error'

/** Where runs are kept. */
export interface Journal {
  /**
   * Stores all the appends, synced to disk, or none of them. Rejects with a `StaleWriterError` if one does not
   * follow on from its run's last stored event. The tables for lists change in the same transaction.
   */
  commit(appends: readonly Append[]): Promise<void>
  /** A run's events with `seq` above `after`, in order, and `limit` at most. Empty if there is no such run. */
  read(runId: string, after?: number, limit?: number): Promise<RunEvent[]>
  /** The runs that are `running`, and all others that have a `wakeAt`. An eval takes up its own. */
  unattended(): Promise<RunSummary[]>
}

export interface Append {
  runId: string
  /** Never empty, and with no gaps. */
  events: readonly RunEvent[]
  /** Present when the run begins, changes status, joins or leaves the queue or opens an escalation, and whenever it is not `running`. */
  summary?: RunSummary
  /** Present when `summary` is not: how far the run has got, for where nobody can ask its engine. */
  progress?: RunSummary
  /** Notes that a worker must be woken for the run. */
  isWakeOwed?: true
  /** The run's answer, once it has succeeded. */
  output?: string
  /** Present in the append that ends the run. */
  figures?: RunFigures
  /** Present in the first append of a run that was begun with an idempotency key. */
  claim?: Claim
}

/** Digests of an idempotency key, and of the request that used it. */
export interface Claim {
  key: string
  request: string
}

export class StaleWriterError extends Error {
  constructor(readonly runIds: readonly string[]) {
    super(`Another writer has moved on with ${runIds.join(', ')}.`)
  }
}

export async function readRun(journal: Journal, runId: string): Promise<RunEvent[]> {
  const events = await journal.read(runId)
  if (events.length === 0) throw new TreelineError('not-found', `There is no run “${runId}”.`)
  return events
}
