import type { RunSummary } from '@/server/core/run/summary'
import type { RunQuery } from '@/server/engine/catalog'
import { termsSought } from './run-terms'
import { allOf, type Condition, type Connection, select, sql } from './sql'

/** With fewer matches than this, it is quicker to sort them than to walk the runs in order until a page is full. */
const RARE = 1500
const STARTS_WITH = 'term >= ? AND term < ?'

const rangeOf = (prefix: string) => [prefix, `${prefix}\u{10ffff}`]

export async function findRuns(connection: Connection, query: RunQuery): Promise<RunSummary[]> {
  const { treeId, status, after, limit } = query
  const terms = termsSought(query)
  if (!terms) return []
  const rare = await findRare(connection, terms)
  const [where, ...values] = allOf([
    ['NOT "inEval"'],
    rare !== undefined && ['id = found."runId"'],
    treeId !== undefined && ['"treeId" = ?', treeId],
    status !== undefined && ['status = ?', status],
    after && ['("startedAt", id) < (?, ?)', after.time, after.id],
    ...terms.map((term): Condition => ['terms LIKE ?', `% ${term}%`]),
  ])
  // CROSS JOIN keeps SQLite from starting at another index.
  const found = rare ? `(SELECT DISTINCT "runId" FROM "RunTerm" WHERE ${STARTS_WITH}) found CROSS JOIN` : ''
  const rows = await select<[string]>(
    connection,
    sql(`SELECT summary FROM ${found} "Run" WHERE ${where} ORDER BY "startedAt" DESC, id DESC LIMIT ?`, [
      ...(rare ? rangeOf(rare) : []),
      ...values,
      limit,
    ]),
  )
  return rows.map(([summary]) => JSON.parse(summary))
}

/** The term with the fewest matches, if it has few. */
async function findRare(connection: Connection, terms: string[]): Promise<string | undefined> {
  if (terms.length === 0) return undefined
  // The order keeps PostgreSQL on the index.
  const count = `(SELECT count(*) FROM (SELECT 1 FROM "RunTerm" WHERE ${STARTS_WITH} ORDER BY term LIMIT ${RARE}) matches)`
  const columns = terms.map((_, index) => `${count} AS count${index}`)
  const [row = []] = await select<number[]>(connection, sql(`SELECT ${columns.join()}`, terms.flatMap(rangeOf)))
  const counts = row.map(Number)
  const fewest = Math.min(...counts)
  return fewest < RARE ? terms[counts.indexOf(fewest)] : undefined
}
