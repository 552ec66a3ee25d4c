import type { SqlDriverAdapter } from '@prisma/driver-adapter-utils'
import type { RunEvent } from '@/server/core/run/events'
import { type Append, type Journal, StaleWriterError } from '@/server/engine/journal'
import { catalogWrites } from './catalog-writes'
import type { PrismaClient } from './generated/client'
import { type SharedValues, type StoredEvent, Unstored } from './shared-values'
import { atomically, failedWith, inserts, select, sql } from './sql'

/** Every step of every run passes through here, so it sends plain SQL straight to Prisma's driver. */
export class SqlJournal implements Journal {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly connection: SqlDriverAdapter,
    private readonly shared: SharedValues,
  ) {}

  commit(appends: readonly Append[]): Promise<void> {
    return this.shared.inTurn(() => this.store(appends))
  }

  private async store(appends: readonly Append[]): Promise<void> {
    const unstored = new Unstored()
    const rows = appends.map((append) => [
      append.runId,
      firstSeq(append),
      JSON.stringify(append.events.map((event) => this.shared.pack(append.runId, event, unstored))),
    ])
    try {
      await atomically(this.connection, [
        ...inserts('"Append" ("runId", seq, events)', rows),
        ...inserts('"Shared" (hash, value)', [...unstored.values], 'ON CONFLICT DO NOTHING'),
        ...inserts('"SharedUse" ("runId", hash)', unstored.uses, 'ON CONFLICT DO NOTHING'),
        ...catalogWrites(appends),
      ])
    } catch (error) {
      const stale = failedWith(error, 'UniqueConstraintViolation') ? await this.overtaken(appends) : []
      throw stale.length > 0 ? new StaleWriterError(stale) : error
    }
    this.shared.committed(unstored)
  }

  async read(runId: string, after = 0, limit = 2 ** 31): Promise<RunEvent[]> {
    // The first event wanted may be in the middle of a row.
    const rows = await select<[string]>(
      this.connection,
      sql(
        `SELECT events FROM "Append" WHERE "runId" = ?
           AND seq >= (SELECT max(seq) FROM "Append" WHERE "runId" = ? AND seq <= ?) AND seq <= ? ORDER BY seq`,
        [runId, runId, after + 1, after + limit],
      ),
    )
    const events = rows.flatMap(([json]): StoredEvent[] => JSON.parse(json))
    return this.shared.unpack(events.filter((event) => event.seq > after).slice(0, limit))
  }

  async unattended(): ReturnType<Journal['unattended']> {
    const runs = await this.prisma.run.findMany({
      where: { inEval: false, OR: [{ status: 'running' }, { wakeAt: { gte: 0 } }] },
      select: { summary: true },
    })
    return runs.map(({ summary }) => JSON.parse(summary))
  }

  private async overtaken(appends: readonly Append[]): Promise<string[]> {
    const runIds = new Set<string>()
    for (const append of appends) {
      const where = { runId: append.runId, seq: firstSeq(append) }
      if (await this.prisma.append.count({ where })) runIds.add(append.runId)
    }
    return [...runIds]
  }
}

function firstSeq({ runId, events: [first] }: Append): number {
  if (!first) throw new Error(`An append to ${runId} has no events.`)
  return first.seq
}
