import type { Server } from 'node:http'
import { ownEvents } from '@/server/core/run/fork/own-events'
import type { Append } from '@/server/engine/journal'
import { log } from './log'

/** The turning points of a run, once they are on disk. Reasons stay out, since a model or a tool may have worded them. */
export function logAppend({ runId, events, summary }: Append): void {
  // Each of them comes with a summary, and most appends have none.
  if (!summary || !log.isLevelEnabled('info')) return
  const { treeName: tree, treeId, evalId, forkOf, rehearsal, startedAt, usage } = summary
  const level = evalId ? 'debug' : 'info'
  if (events[0]?.seq === 1) {
    log[level]({ runId, tree, treeId, evalId, forkOf: forkOf?.runId, rehearsal: rehearsal || undefined }, 'run started')
  }
  for (const event of ownEvents(events)) {
    if (event.type === 'run.ended') {
      const { modelCalls, cost } = usage
      log[level]({ runId, status: event.status, ms: event.at - startedAt, modelCalls, cost }, 'run ended')
    } else if (event.type === 'escalation.opened') {
      const { id: escalationId, kind, node } = event.escalation
      log[level]({ runId, escalationId, kind, node }, 'escalation opened')
    } else if (event.type === 'escalation.decided') {
      log[level]({ runId, escalationId: event.escalation, decision: event.decision }, 'escalation decided')
    } else if (event.type === 'escalation.withdrawn') {
      log[level]({ runId, escalationId: event.escalation }, 'escalation withdrawn')
    }
  }
}

/** A query can hold a token or a search, and a long part of a path may be a token too. */
export function logRequests(server: Server): void {
  if (!log.isLevelEnabled('debug')) return
  server.prependListener('request', ({ method, url = '' }, response) => {
    const began = performance.now()
    const path = url.replace(/\?.*/s, '').replace(/[\w-]{24,}/g, '…')
    response.once('close', () => {
      log.debug({ method, path, status: response.statusCode, ms: Math.round(performance.now() - began) }, 'request')
    })
  })
}
