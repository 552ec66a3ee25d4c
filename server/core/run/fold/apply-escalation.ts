import type { RunEvent } from '../events'
import { briefById, lineage, required } from '../lookup'
import type { EscalationRecord, RunState } from '../state'
import { unblock } from './apply-call'

export function applyEscalationEvent(state: RunState, event: Extract<RunEvent, { type: `escalation.${string}` }>) {
  if (event.type === 'escalation.opened') {
    const { escalation, seq, at } = event
    const brief = briefById(state, escalation.brief)
    const record: EscalationRecord = { id: seq, escalation, brief, openedAt: at, held: new Set(), triedAt: at }
    state.escalations.set(escalation.id, record)
    state.openEscalations.add(record)
    brief.escalations.push(record)
    const use = escalation.kind === 'tool-approval' && state.toolUses.get(escalation.toolUse)
    if (use) state.queuedTools.delete(use)
    return
  }

  const record = required(state.escalations.get(event.escalation), 'such escalation')
  record.end = event
  state.openEscalations.delete(record)
  state.agenda.add(record.brief)
  unblock(state)
  if (event.type === 'escalation.withdrawn') return
  const { kind } = record.escalation
  if (
    (kind === 'question' && event.decision === 'answer') ||
    (kind === 'plan-approval' && event.decision === 'reject')
  ) {
    for (const brief of lineage(record.brief)) brief.answers.push(record)
  }
}
