import type { Archive } from '@/server/engine/archive'
import { persistently } from './persistently'
import { atomically, type Connection, inChunks, select, slotsFor, sql } from './sql'

// The + keeps SQLite off the index of "wakeAt", where it would walk nearly every run.
const IS_OVER = `"endedAt" IS NOT NULL AND +"wakeAt" IS NULL
  AND NOT EXISTS (SELECT 1 FROM "Escalation" WHERE "runId" = "Run".id AND open = TRUE)`
// Nothing ends before it starts, and the start has an index.
const ENDED_BEFORE = `"Run" WHERE "startedAt" < ? AND "endedAt" < ? AND ${IS_OVER}`
const IS_UNUSED = 'NOT EXISTS (SELECT 1 FROM "SharedUse" WHERE hash = "Shared".hash)'

export class SqlArchive implements Archive {
  constructor(
    private readonly connection: Connection,
    private readonly reclaim: () => Promise<void>,
  ) {}

  async delete(runIds: readonly string[]): Promise<string[]> {
    const deleted = runIds.length > 0 ? await persistently(() => this.deleteRows([...runIds])) : []
    if (deleted.length > 0) await this.reclaim()
    return deleted
  }

  async endedBefore(time: number, limit: number): Promise<string[]> {
    const query = sql(`SELECT id FROM ${ENDED_BEFORE} LIMIT ?`, [time, time, limit])
    return (await select<[string]>(this.connection, query)).flat()
  }

  async countEndedBefore(time: number): Promise<number> {
    const [row] = await select(this.connection, sql(`SELECT count(*) FROM ${ENDED_BEFORE}`, [time, time]))
    return Number(row?.[0])
  }

  private async deleteRows(asked: string[]): Promise<string[]> {
    const query = sql(`SELECT id, terms FROM "Run" WHERE id IN ${slotsFor(asked)} AND ${IS_OVER}`, asked)
    const runs = await select<[string, string]>(this.connection, query)
    const ids = runs.map(([id]) => id)
    if (ids.length === 0) return ids

    const theirs = `"runId" IN ${slotsFor(ids)}`
    const used = await select<[string]>(
      this.connection,
      sql(`SELECT DISTINCT hash FROM "SharedUse" WHERE ${theirs}`, ids),
    )
    const { deletionLock } = this.connection

    await atomically(this.connection, [
      // Two deletions at once would each keep a shared value for the other's runs.
      ...(deletionLock ? [sql(deletionLock)] : []),
      ...runs.map(([id, joined]) => {
        const terms = joined.split(' ')
        return sql(`DELETE FROM "RunTerm" WHERE "runId" = ? AND term IN ${slotsFor(terms)}`, [id, ...terms])
      }),
      ...['SharedUse', 'Append', 'Escalation', 'Claim'].map((table) =>
        sql(`DELETE FROM "${table}" WHERE ${theirs}`, ids),
      ),
      sql(`DELETE FROM "Run" WHERE id IN ${slotsFor(ids)}`, ids),
      ...inChunks(used.flat()).map((hashes) =>
        sql(`DELETE FROM "Shared" WHERE hash IN ${slotsFor(hashes)} AND ${IS_UNUSED}`, hashes),
      ),
    ])
    return ids
  }
}
