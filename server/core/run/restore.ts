/**
 * A backup is behind the world. A run that had not ended in it may have gone on since, and made writes of which its
 * journal knows nothing. So from the restore on, only a person who has been told that can let it write.
 */
import { withdraw } from './decide/settle'
import { Step } from './decide/step'
import { askForApproval, isAwaited, warnOfRestore } from './decide/tool-uses'
import type { RunEvent } from './events'
import type { RunState } from './state'

/** The events that mark a run as restored. No time passes in them and nothing starts: that is left to its resuming. */
export function markRestored(state: RunState, restoredAt: number): RunEvent[] {
  const step = new Step(state, state.events.at(-1)?.at ?? restoredAt)
  step.emit({ type: 'run.restored', restoredAt })
  for (const record of [...state.openEscalations]) {
    const { id, ...matter } = record.escalation
    if (matter.kind !== 'tool-approval' && matter.kind !== 'unknown-outcome') continue
    // Under a new id, so that a decision which was made already, and is sent again, decides nothing.
    withdraw(step, record, 'The run was restored from a backup, so this is asked again.')
    step.escalate(record.brief, { ...matter, reason: warnOfRestore(matter.reason) })
  }
  // Even a write that is safe to repeat could undo a later one, so it is not sent again unasked.
  const repeatable = [...state.toolsInFlight].filter((use) => use.tool.effect === 'idempotent' && isAwaited(use))
  const postponed = Array.from(state.postponedTools, ({ item }) => item)
  for (const { id, brief, tool } of [...postponed, ...repeatable]) {
    if (tool.effect !== 'read') step.on(brief, { type: 'tool.queued', toolUse: id })
  }
  for (const use of [...state.queuedTools.keys()]) {
    if (use.tool.effect !== 'read') askForApproval(step, use, warnOfRestore())
  }
  return step.events
}
