import type { Usage } from './usage'

export const RUN_STATUSES = ['running', 'waiting', 'succeeded', 'failed', 'cancelled'] as const
export type RunStatus = (typeof RUN_STATUSES)[number]

export interface ForkOrigin {
  runId: string
  seq: number
}

/** A run at a glance: what lists show, and what can be known without folding its journal. */
export interface RunSummary {
  id: string
  status: RunStatus
  /** It is `running`, but waits for its turn. */
  queued?: true
  startedBy?: string
  treeName: string
  treeId?: string
  revision?: number
  /** The start of the request. */
  request: string
  rehearsal: boolean
  /** The eval that it is a case of. Such a run is in no list, inbox or tally. */
  evalId?: string
  forkOf?: ForkOrigin
  contextId?: string
  startedAt: number
  endedAt?: number
  /** That of its latest event. */
  lastSeq?: number
  usage: Usage
  restarts: number
  /** A run that is still running can have some, and one that has ended can have a write in doubt. */
  openEscalations: number
  /** Why it failed or was cancelled. */
  reason?: string
  /** When a run that is not `running` must be woken even if no person acts. */
  wakeAt?: number
}

/** To a program a queued run is `running`. A person is told that it is queued. */
export function shownStatus({ status, queued }: Pick<RunSummary, 'status' | 'queued'>): RunStatus | 'queued' {
  return queued ? 'queued' : status
}
