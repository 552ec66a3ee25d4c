import type { RunEvent } from '../run/events'

export type Problem =
  | 'failed'
  | 'skipped'
  | 'stale'
  | 'crashed'
  | 'restarted'
  | 'next-model'
  | 'failed-check'
  | 'sent-back'
  | 'replaced'
  | 'failed-call'
  | 'unusable-reply'
  | 'wasted-turn'
  | 'tool-error'
  | 'lost-tool'
  | 'rejected'
  | 'limit'
  | 'alone'

/** What went wrong for the briefs that an event concerns, whether or not it was made good later. */
export function problemIn(event: RunEvent): Problem | false | undefined {
  switch (event.type) {
    case 'brief.settled':
      return event.status !== 'accepted' && event.status !== 'stopped' && event.status
    case 'node.crashed':
      return 'crashed'
    case 'brief.reset':
      return event.cause !== 'fork' && (event.cause.endsWith('-model') ? 'next-model' : 'restarted')
    case 'result.checked':
      return event.outcome === 'failed' && 'failed-check'
    case 'brief.revised':
      return event.by === 'supervisor' && 'sent-back'
    case 'result.given':
      return event.via === 'alone' && 'alone'
    case 'call.failed':
    case 'tool.postponed':
      return 'failed-call'
    case 'call.replied':
      return event.kept === false && 'unusable-reply'
    case 'turn.wasted':
      return 'wasted-turn'
    case 'tool.returned':
      return event.isError && 'tool-error'
    case 'tool.lost':
      return 'lost-tool'
    case 'tool.closed':
      return event.outcome === 'rejected' && 'rejected'
    case 'escalation.decided':
      return event.decision === 'reject' && 'rejected'
    case 'escalation.opened':
      return event.escalation.kind === 'limit' && 'limit'
  }
}
