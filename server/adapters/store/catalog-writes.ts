import type { SqlQuery } from '@prisma/driver-adapter-utils'
import type { RunEvent } from '@/server/core/run/events'
import { ownEvents } from '@/server/core/run/fork/own-events'
import type { Closing } from '@/server/engine/catalog'
import type { Append } from '@/server/engine/journal'
import { termsOf, troubleTerm } from './run-terms'
import { inKeyOrder, inserts, type SqlValue, sql } from './sql'
import { wakeWrites } from './sql-wakes'
import { tallyWrites } from './tallies'

/** The statements that keep the tables of runs, escalations and figures in step with these appends. */
export function catalogWrites(appends: readonly Append[]): SqlQuery[] {
  const claims = appends.flatMap(({ runId, claim }) => (claim ? [[claim.key, claim.request, runId]] : []))
  return [
    ...inserts('"Claim" (key, request, "runId")', inKeyOrder(claims)),
    ...runWrites(appends),
    ...escalationWrites(appends),
    ...wakeWrites(appends),
    ...tallyWrites(appends),
  ]
}

function runWrites(appends: readonly Append[]): SqlQuery[] {
  const runs = new Map<string, SqlValue[]>()
  const outputs = new Map<string, string>()
  const terms = new Map<string, string[]>()

  for (const { runId, events, summary, output, figures } of appends) {
    if (output !== undefined) outputs.set(runId, JSON.stringify(output))
    if (!summary) continue
    const troubled = [...(figures?.agents ?? [])].filter(([, { troubled }]) => troubled > 0)
    const newTerms = [...(events[0]?.seq === 1 ? termsOf(summary) : []), ...troubled.map(([node]) => troubleTerm(node))]
    if (!summary.evalId) terms.set(runId, [...(terms.get(runId) ?? []), ...newTerms])

    const { status, treeId = null, startedAt, endedAt = null, wakeAt } = summary
    runs.set(runId, [
      ...[
        runId,
        status,
        summary.evalId ? null : treeId,
        Number(!!summary.evalId),
        startedAt,
        endedAt,
        wakeAt === undefined ? null : Math.ceil(wakeAt),
      ],
      ['', ...(terms.get(runId) ?? [])].join(' '),
      JSON.stringify(summary),
      outputs.get(runId) ?? null,
    ])
  }

  return [
    ...inserts(
      '"Run" (id, status, "treeId", "inEval", "startedAt", "endedAt", "wakeAt", terms, summary, output)',
      inKeyOrder(runs.values()),
      `ON CONFLICT (id) DO UPDATE SET status = excluded.status, "endedAt" = excluded."endedAt",
         "wakeAt" = excluded."wakeAt", terms = "Run".terms || excluded.terms, summary = excluded.summary,
         output = coalesce(excluded.output, "Run".output)`,
    ),
    ...inserts(
      '"RunTerm" (term, "runId")',
      [...terms].flatMap(([runId, added]) => added.map((term) => [term, runId])),
    ),
  ]
}

function escalationWrites(appends: readonly Append[]): SqlQuery[] {
  const opened: SqlValue[][] = []
  const closed: SqlQuery[] = []
  for (const { runId, events, summary } of appends) {
    if (summary?.evalId) continue
    for (const event of ownEvents(events)) {
      if (event.type === 'escalation.opened') {
        opened.push([event.escalation.id, runId, event.at, 1, event.at, JSON.stringify(event.escalation)])
      } else if (event.type === 'escalation.decided' || event.type === 'escalation.withdrawn') {
        const decidedAt = event.type === 'escalation.decided' ? event.at : null
        closed.push(
          sql('UPDATE "Escalation" SET open = FALSE, "notifyAt" = NULL, "decidedAt" = ?, closing = ? WHERE id = ?', [
            decidedAt,
            JSON.stringify(closingOf(event)),
            event.escalation,
          ]),
        )
      }
    }
  }
  return [...inserts('"Escalation" (id, "runId", "openedAt", open, "notifyAt", escalation)', opened), ...closed]
}

function closingOf(event: Extract<RunEvent, { type: 'escalation.decided' | 'escalation.withdrawn' }>): Closing {
  if (event.type === 'escalation.withdrawn') return { at: event.at, withdrawn: event.reason }
  const { seq, type, node, escalation, ...decided } = event
  return decided
}
