/** SQLite plans with no statistics, so an empty database shows what it would do with a full one. */
import { expect, test, vi } from 'vitest'
import { scratchStore } from '@/server/testing/scratch-store'

const FIFTY_IDS = Array.from({ length: 50 }, (_, index) => `run-${index}`)

test.for([
  ['deleting runs', ({ archive }) => archive.delete(FIFTY_IDS), '(id=?)'],
  ['finding old runs', ({ archive }) => archive.endedBefore(1000, 50), '(startedAt<?)'],
  ['counting old runs', ({ archive }) => archive.countEndedBefore(1000), '(startedAt<?)'],
  ['a page of cases', ({ cases }) => cases.list('tree', { after: 50, limit: 50 }), '(treeId=? AND id>?)'],
  ['a page of results', ({ evals }) => evals.latestResults('eval', { limit: 50 }), '(evalId=? AND number>?)'],
])('%s reads only the rows that it is about', async ([, act, key]) => {
  const store = await scratchStore()
  const { connection } = store.database
  const queryRaw = vi.spyOn(connection, 'queryRaw')
  await act(store)
  const [[query]] = queryRaw.mock.calls
  const { rows } = await connection.queryRaw({ ...query, sql: `EXPLAIN QUERY PLAN ${query.sql}` })
  const plan = rows.map((row) => row.at(-1))
  expect(plan[0]).toContain(key)
  expect(plan.filter((step) => /^SCAN|TEMP B-TREE/.test(step))).toEqual([])
})
