/** A run, or an eval with all its cases. */
export interface Job {
  kind: 'run' | 'eval'
  id: string
}

/** Temporal, as the engine needs it: it gives each job to one worker, notices when that fails, and keeps alarms. */
export interface Dispatcher {
  readonly namespace: string
  /** Sees to it, durably, that a worker looks at a run after now, or that an eval is given out. Jobs take turns by lane. */
  wake(job: Job, lane: string): Promise<void>
  /** Whether a worker has the job. One that has died counts until that is noticed. */
  isTaken(jobId: string): Promise<boolean>
  isReachable(): Promise<boolean>
  close(): Promise<void>
}

/** A worker's turn with a job. */
export interface Turn {
  /** Whether an earlier turn was cut short. Its worker may still be there. */
  isRetry: boolean
  /** Aborts when the job is no longer this worker's. */
  signal: AbortSignal
}

/** Resolves once the job needs no worker, with when it next will; or with nothing, if it must be given out again. */
export type Drive = (job: Job, turn: Turn) => Promise<{ wakeAt?: number } | undefined>

/** The runs that have been stored, or told something, and that Temporal may not have heard of. */
export interface OwedWakes {
  /** Those that nobody has had in hand since `before`. Each goes to one caller. `seq` tells a debt from a later one. */
  take(before: number, limit: number): Promise<{ runId: string; seq: number }[]>
  /** Says that these are still in hand. */
  keep(runIds: readonly string[]): Promise<void>
  settle(runId: string, seq: number): Promise<void>
}

export function jobOf({ id, evalId }: { id: string; evalId?: string }): Job {
  return evalId === undefined ? { kind: 'run', id } : { kind: 'eval', id: evalId }
}
