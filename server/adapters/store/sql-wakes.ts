import type { SqlQuery } from '@prisma/driver-adapter-utils'
import type { OwedWakes } from '@/server/engine/cluster/dispatcher'
import type { Append } from '@/server/engine/journal'
import { type Connection, inserts, select, sql } from './sql'

export function wakeWrites(appends: readonly Append[]): SqlQuery[] {
  const rows = appends.flatMap(({ runId, events, isWakeOwed }) => {
    const last = isWakeOwed && events.at(-1)
    return last ? [[runId, last.seq, Date.now()]] : []
  })
  return inserts('"OwedWake" ("runId", seq, since)', rows)
}

export class SqlWakes implements OwedWakes {
  constructor(private readonly connection: Connection) {}

  async list(before: number, limit: number): ReturnType<OwedWakes['list']> {
    const query = sql('SELECT "runId", seq FROM "OwedWake" WHERE since < ? ORDER BY since LIMIT ?', [before, limit])
    return (await select<[string, number]>(this.connection, query)).map(([runId, seq]) => ({ runId, seq }))
  }

  async settle(runId: string, seq: number): Promise<void> {
    await this.connection.executeRaw(sql('DELETE FROM "OwedWake" WHERE "runId" = ? AND seq <= ?', [runId, seq]))
  }
}
