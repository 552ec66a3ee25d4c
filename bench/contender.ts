import type { MeasuredProcess } from './measured-process'
import type { Member, Workload } from './workloads'

/** What a contender is given to set itself up. */
export interface Setup extends Pick<Workload, 'stream'> {
  root: Member
  /** The mock model's. */
  baseUrl: string
  /** Empty, and its own. */
  folder: string
}

export interface Contender {
  process: MeasuredProcess
  /** Its SQLite file, if it keeps runs. */
  database?: string
  /** Whether its supervisors can hand out, in one turn, subtasks that depend on each other. */
  plans?: boolean
  /** Runs the tree on a task. `seen` is all that its watcher was shown. */
  run(task: string): Promise<{ answer: string; seen: string }>
}

export type StartContender = (setup: Setup) => Promise<Contender>
