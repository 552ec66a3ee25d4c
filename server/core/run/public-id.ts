import type { RunState } from './state'

/**
 * What the world knows an escalation or a tool use by. A restored run counts on from its backup, over numbers that
 * may have been given out already.
 */
export function publicId({ start, restoredAt }: RunState, seq: number): string {
  return `${start.runId}-${seq}${restoredAt === undefined ? '' : `r${restoredAt.toString(36)}`}`
}

export function runIdOf(escalationId: string): string {
  return escalationId.slice(0, Math.max(0, escalationId.lastIndexOf('-')))
}
