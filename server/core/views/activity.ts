import type { SettledStatus } from '../run/events'
import type { Brief, RunState } from '../run/state'
import type { Usage } from '../run/usage'
import { type RunView, tallyOf } from './run-view'

/** What an unsettled brief is doing. A node that has several shows the first of these that applies. */
const UNDER_WAY = ['waiting', 'retrying', 'working', 'checking', 'delegating', 'queued'] as const

export type Activity = (typeof UNDER_WAY)[number] | SettledStatus | 'idle' | 'down'

export interface NodeStatus {
  /** With no brief under way, how its last one ended. */
  activity: Activity
  restarts: number
  usage: Usage
}

export function activityOf(state: RunState, brief: Brief): Activity {
  const { status, attempt } = brief
  if (brief.escalations.some((record) => !record.end) || attempt?.heldBy) return 'waiting'
  if (status !== 'open' && status !== 'pending') return status
  if (state.end) return 'stopped'
  if (status === 'pending' || !attempt) return 'queued'
  if (attempt.postponedUntil !== undefined || (attempt.call && attempt.faults > 0)) return 'retrying'
  if (brief.toolUses.some((use) => state.postponedTools.has(use))) return 'retrying'
  if (attempt.call || brief.toolUses.some((use) => use.status === 'sent')) return 'working'
  if (brief.result) return 'checking'
  return brief.open.size + brief.pending.size > 0 ? 'delegating' : 'queued'
}

export function nodeStatus(view: RunView, name: string): NodeStatus {
  const { briefs, underWay, restarts, usage } = tallyOf(view, name)
  const activities = [...underWay, ...briefs.slice(-1)].map((brief) => activityOf(view.state, brief))
  const activity = view.state.down.has(name)
    ? 'down'
    : (UNDER_WAY.find((each) => activities.includes(each)) ?? activities.at(-1) ?? 'idle')
  return { activity, restarts, usage }
}

/** Whether a supervisor gave its result without delegating anything. */
export function answeredAlone(brief: Brief): boolean {
  return brief.result?.given.via === 'alone'
}
