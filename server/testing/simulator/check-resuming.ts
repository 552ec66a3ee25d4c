/** Treeline's own death is not a crash, so the step that resumes a run must not use a restart on that account. */
import type { EventOf } from '@/server/core/run/events'
import { apply, fold } from '@/server/core/run/fold/apply'
import type { RunState } from '@/server/core/run/state'
import type { StoredRun } from './disk'

/** The crashes in the steps that resume a run, each with whether the run would have met it without the death. */
export function* crashesOnResuming({ events, appends }: StoredRun): Generator<{ seq: number; isOwn: boolean }> {
  const state = fold(events.slice(0, 1))
  const inherited = events.findLast(({ type }) => type === 'run.forked')?.seq ?? 0
  let isResuming = false
  for (const event of events.slice(1)) {
    apply(state, event)
    if (appends.has(event.seq)) isResuming = false
    if (event.type === 'run.resumed' && event.seq > inherited) isResuming = true
    if (event.type === 'node.crashed' && isResuming) yield { seq: event.seq, isOwn: hasJustOutgrown(state, event) }
  }
}

/**
 * The step goes on with the work, which can give a node more than its window holds. A conversation that was sent as
 * it stands did fit, so that is no excuse for a call that was only interrupted.
 */
function hasJustOutgrown({ briefs }: RunState, { brief, reason }: EventOf<'node.crashed'>): boolean {
  const attempt = brief === undefined ? undefined : briefs.get(brief)?.attempt
  const isUnsent = attempt !== undefined && attempt.messages.length > (attempt.calls.at(-1)?.messageCount ?? 0)
  return isUnsent && reason.startsWith('The conversation outgrew the window')
}
