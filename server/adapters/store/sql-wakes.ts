import type { SqlQuery } from '@prisma/driver-adapter-utils'
import type { OwedWakes } from '@/server/engine/cluster/dispatcher'
import type { Append } from '@/server/engine/journal'
import { type Condition, type Connection, inChunks, inserts, select, slotsFor, sql } from './sql'

export function wakeWrites(appends: readonly Append[]): SqlQuery[] {
  const rows = appends.flatMap(({ runId, events, isWakeOwed }) => {
    const last = isWakeOwed && events.at(-1)
    return last ? [[runId, last.seq, Date.now()]] : []
  })
  return inserts('"OwedWake" ("runId", seq, since)', rows)
}

/** Only a cluster has any, so this is PostgreSQL's SQL. */
export class SqlWakes implements OwedWakes {
  constructor(private readonly connection: Connection) {}

  async take(before: number, limit: number): ReturnType<OwedWakes['take']> {
    const rows = await this.stamp(['since < ? ORDER BY since LIMIT ?', before, limit])
    return rows.map(([runId, seq]) => ({ runId, seq }))
  }

  async keep(runIds: readonly string[]): Promise<void> {
    for (const some of inChunks(runIds)) await this.stamp([`"runId" IN ${slotsFor(some)}`, ...some])
  }

  async settle(runId: string, seq: number): Promise<void> {
    await this.connection.executeRaw(sql('DELETE FROM "OwedWake" WHERE "runId" = ? AND seq <= ?', [runId, seq]))
  }

  private stamp([where, ...values]: Condition): Promise<[runId: string, seq: number][]> {
    const text = `UPDATE "OwedWake" SET since = ? WHERE ("runId", seq) IN
      (SELECT "runId", seq FROM "OwedWake" WHERE ${where} FOR UPDATE SKIP LOCKED) RETURNING "runId", seq`
    return select(this.connection, sql(text, [Date.now(), ...values]))
  }
}
