import { headlineOf } from '@/server/core/inbox/headline'
import type { RunEvent } from '@/server/core/run/events'
import { spell } from '@/server/core/run/text'
import { plainJson } from './terminal'

/** What an event says of its node, if a person would care to know. `events` is the journal from its start. */
export function newsOf(event: RunEvent, events: readonly RunEvent[]): string | undefined {
  switch (event.type) {
    case 'brief.issued':
      return detailed('briefed', spell(events, event.task))
    case 'brief.rewritten':
      return detailed('given another task', event.task)
    case 'brief.revised':
      return detailed(`sent back by its ${event.by}`, event.corrections)
    case 'brief.reset':
      return detailed('starts afresh', event.reason)
    case 'brief.settled':
      return detailed(event.status, event.reason)
    case 'result.checked':
      return detailed(`check ${event.check + 1} ${event.outcome.replace('-', ' ')}`, event.detail)
    case 'call.failed':
      return detailed('model call failed', event.fault.message)
    case 'turn.wasted':
      return detailed('wasted a turn', event.reason)
    case 'tool.requested':
      return `calls ${event.tool} ${plainJson(event.args)}`
    case 'tool.postponed':
      return detailed('will try its tool again', event.reason)
    case 'tool.lost':
      return detailed('got no answer from its tool', event.reason)
    case 'tool.closed':
      return detailed(`did not make its call (${event.outcome})`, event.note)
    case 'node.crashed':
      return detailed('crashed', event.reason)
    case 'escalation.opened': {
      const { escalation } = event
      return detailed('escalated', escalation.kind === 'question' ? escalation.question : headlineOf(escalation))
    }
    case 'escalation.decided': {
      const changes = event.args ?? event.subtasks ?? event.limits
      const said = [event.text, event.note, changes && plainJson(changes)].filter(Boolean).join(' ')
      return detailed(`${event.by} decided to ${event.decision}`, said)
    }
    case 'escalation.withdrawn':
      return detailed('no longer needs a person', event.reason)
    default:
      return undefined
  }
}

export function detailed(what: string, detail?: string): string {
  return detail ? `${what}: ${detail}` : what
}
