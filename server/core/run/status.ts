import { rootBrief } from './lookup'
import type { RunState } from './state'
import type { RunStatus, RunSummary } from './summary'
import { excerpt, spell } from './text'

const SUMMARY_EXCERPT = 300

export function statusOf(state: RunState): RunStatus {
  if (state.end) return state.end.status
  const isIdle = rootBrief(state).account.busy === 0 && !state.isQueued
  return isIdle && state.openEscalations.size > 0 ? 'waiting' : 'running'
}

export function summarize(state: RunState): RunSummary {
  const { start, fork, end } = state
  return {
    id: start.runId,
    status: statusOf(state),
    queued: state.isQueued || undefined,
    startedBy: (fork ?? start).by,
    treeName: start.setup.tree.name,
    treeId: start.source?.treeId,
    revision: start.source?.revision,
    request: excerpt(start.request, SUMMARY_EXCERPT),
    rehearsal: start.rehearsal,
    evalId: start.evalCase?.evalId,
    forkOf: fork?.from,
    contextId: fork ? undefined : start.contextId,
    startedAt: (fork ?? start).at,
    endedAt: end?.at,
    lastSeq: state.events.length,
    usage: { ...rootBrief(state).account.usage },
    restarts: state.restartCount,
    openEscalations: state.openEscalations.size,
    reason: end?.reason && excerpt(end.reason, 10 * SUMMARY_EXCERPT),
  }
}

export function outputOf(state: RunState): string | undefined {
  return state.end?.output && spell(state.events, state.end.output)
}

/** The nodes that are running, in code-point order. */
export function aliveNodes(state: RunState): string[] {
  if (state.down.has(state.start.setup.tree.root)) return []
  return [...state.nodes.keys()].filter((name) => !state.down.has(name)).sort()
}
