import type { RunSetup } from '../run/events'
import type { Usage } from '../run/usage'
import type { Case } from './case'
import type { Match, Route } from './route'

export const DEFAULT_COST_LIMIT = 5
export const DEFAULT_CONCURRENCY = 8
export const MAX_CONCURRENCY = 64

/** What is run: the whole tree, its supervisors with stand-ins for agents, or one agent with all its tools. */
export type Subject = 'tree' | 'routing' | 'single-agent'

export interface EvalSummary {
  id: string
  /** One that is `stopped`, or has cases that were not scored, can be resumed. */
  status: 'running' | 'finished' | 'stopped'
  /** Why it stopped. */
  reason?: string
  treeName: string
  source?: { treeId: string; revision: number }
  subject: Subject
  match: Match
  /** Those that its nodes call. */
  models: string[]
  concurrency: number
  /** US dollars, for all its runs together. */
  costLimit: number
  startedBy: string
  startedAt: number
  endedAt?: number
  /** The cases that it runs, and those that it leaves out because they give its subject nothing to get right. */
  total: number
  skipped: number
  correct: number
  missed: number
  unscored: number
  /** With the tries that were not scored. */
  usage: Usage
  /** The working time of the scored cases, added up. */
  time: number
  /** How many times it has been started or resumed. */
  rounds: number
}

/** All that an eval needs to go on after a restart, whatever has been edited since. */
export interface EvalPlan {
  setup: RunSetup
  cases: PlannedCase[]
}

export interface PlannedCase extends Case {
  /** Counts from 1, among the cases as they were given. */
  number: number
  /** Absent if the route is not scored. */
  route?: Route
}

/** What came of one try at a case, with enough of the case to show it. */
export interface CaseReport extends Pick<PlannedCase, 'number' | 'request'> {
  runId: string
  /** Of its case, in the plan. */
  index: number
  /** A case is `unscored` if something other than the tree decided how it went. */
  verdict: 'correct' | 'missed' | 'unscored'
  expected?: Route
  actual: Route
  /** Each is absent if it was not scored. */
  routeIsRight?: boolean
  answerIsRight?: boolean
  /** What went wrong, other than the route. */
  reason?: string
  usage: Usage
  time: number
}
