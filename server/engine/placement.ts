import type { RunState, ToolUse } from '@/server/core/run/state'
import type { RunSummary } from '@/server/core/run/summary'
import type { Command, CrashReport } from './command'
import type { Append } from './journal'
import type { ResidentRun } from './resident-run'
import type { Change } from './watchers'

/** How many runs may work at once in one process, unless the operator says otherwise. */
export const DEFAULT_MAX_RUNS = 1000
/** Fewer, since each of a worker's runs costs Temporal a heartbeat. */
export const DEFAULT_WORKER_RUNS = 250

export type Placed = Pick<RunSummary, 'id' | 'evalId'>

/** How a run left memory. */
export interface Departure extends Placed {
  /** As of its last commit. Absent if it was never stored, or could not be read. */
  summary?: RunSummary
  /** When it must next be woken. */
  alarm?: number
  /** Why it could not be read or stored. */
  fault?: unknown
}

/**
 * Says where and when runs work: on one machine, a queue; on a cluster, Temporal. A run that is in memory out of its
 * turn is held: it takes commands and stores what follows from them, but starts no call.
 */
export interface Placement {
  isTurnOf(run: Placed): boolean
  /** It is in memory, and not held. */
  working?(run: Placed): void
  left(departure: Departure): void
  /** Brings a command to its run, wherever that is, and resolves once the outcome is stored. */
  command(runId: string, command: Command): Promise<CrashReport | undefined>
  /** Sees to all that was under way when Treeline last stopped. */
  recover(): Promise<void>
  /** Rejects if a run that has just been read must be left alone. */
  vet?(state: RunState): Promise<void>
  /** Rejects if the run has gone to another process since this write was recorded. */
  fence?(run: ResidentRun, write: ToolUse, signal: AbortSignal): Promise<void>
  /** For what other processes must find in the database. */
  amend?(append: Append): Append
  /** For watchers in other processes. */
  changed?(change: Change, append: Append): void
  streamed?(runId: string): void
  close?(): Promise<void>
}

/** Runs take turns by lane, so that nobody's batch holds up another person's runs, or another tree's. */
export function laneOf({ startedBy, treeId, treeName }: RunSummary): string {
  return JSON.stringify([startedBy, treeId ?? treeName])
}
