import { randomInt } from 'node:crypto'
import type { SqlQuery } from '@prisma/driver-adapter-utils'
import type { RunEvent } from '@/server/core/run/events'
import { type Append, type Journal, StaleWriterError } from '@/server/engine/journal'
import { catalogWrites } from './catalog-writes'
import type { PrismaClient } from './generated/client'
import { persistently } from './persistently'
import { type SharedValues, type StoredEvent, Unstored } from './shared-values'
import { atomically, type Connection, failedWith, inChunks, inKeyOrder, inserts, select, slotsFor, sql } from './sql'

/** Every step of every run passes through here, so it sends plain SQL straight to Prisma's driver. */
export class SqlJournal implements Journal {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly connection: Connection,
    private readonly shared: SharedValues,
  ) {}

  commit(appends: readonly Append[]): Promise<void> {
    const mark = randomInt(2 ** 31)
    return persistently(() => this.store(appends, mark))
  }

  private async store(appends: readonly Append[], mark: number): Promise<void> {
    const unstored = new Unstored()
    const rows = appends.map((append) => [
      append.runId,
      firstSeq(append),
      mark,
      JSON.stringify(append.events.map((event) => this.shared.pack(append.runId, event, unstored))),
    ])
    // With one writer, a run that is in memory is never deleted.
    const continued = this.connection.deletionLock ? continuedRuns(appends) : []
    try {
      await atomically(this.connection, [
        ...inserts('"Append" ("runId", seq, mark, events)', inKeyOrder(rows)),
        ...this.deletionFence(continued),
        ...inserts('"Shared" (hash, value)', inKeyOrder(unstored.values), 'ON CONFLICT DO NOTHING'),
        ...inserts('"SharedUse" ("runId", hash)', unstored.uses, 'ON CONFLICT DO NOTHING'),
        ...catalogWrites(appends),
      ])
    } catch (error) {
      if (failedWith(error, 'ForeignKeyConstraintViolation')) this.shared.forget(unstored)
      if (!failedWith(error, 'UniqueConstraintViolation') && !failedWith(error, 'NullConstraintViolation')) throw error
      // An earlier attempt went in, and only its reply was lost.
      if (appends[0] && (await this.markAt(appends[0])) === mark) return
      const stale = [...(await this.overtaken(appends)), ...(await this.deleted(continued))]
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

  /** The runs whose place in the journal, or whose idempotency key, is taken: in the database or earlier in the batch. */
  private async overtaken(appends: readonly Append[]): Promise<string[]> {
    const runIds = new Set<string>()
    const keys = new Set<string>()
    for (const append of appends) {
      const key = append.claim?.key
      const isClaimed = key !== undefined && (keys.has(key) || (await this.isClaimed(key)))
      if (isClaimed || (await this.markAt(append)) !== undefined) runIds.add(append.runId)
      else if (key !== undefined) keys.add(key)
    }
    return [...runIds]
  }

  /**
   * A process can sleep while others finish its run and delete it, and then finds every place in the journal free. These
   * statements fail, by inserting a null, if one of the runs is gone.
   */
  private deletionFence(runIds: string[]): SqlQuery[] {
    return inChunks(runIds).map((some) =>
      sql(
        `INSERT INTO "Claim" (key) SELECT NULL WHERE (SELECT count(*) FROM "Run" WHERE id IN ${slotsFor(some)}) < ?`,
        [...some, some.length],
      ),
    )
  }

  private async deleted(runIds: string[]): Promise<string[]> {
    const kept = await this.prisma.run.findMany({ where: { id: { in: runIds } }, select: { id: true } })
    const ids = new Set(kept.map(({ id }) => id))
    return runIds.filter((id) => !ids.has(id))
  }

  private async markAt(append: Append): Promise<number | undefined> {
    const query = sql('SELECT mark FROM "Append" WHERE "runId" = ? AND seq = ?', [append.runId, firstSeq(append)])
    return (await select<[number]>(this.connection, query))[0]?.[0]
  }

  private async isClaimed(key: string): Promise<boolean> {
    return (await select(this.connection, sql('SELECT 1 FROM "Claim" WHERE key = ?', [key]))).length > 0
  }
}

/** Those that began in an earlier commit. */
function continuedRuns(appends: readonly Append[]): string[] {
  const runIds = new Set(appends.map(({ runId }) => runId))
  for (const append of appends) if (firstSeq(append) === 1) runIds.delete(append.runId)
  return [...runIds]
}

function firstSeq({ runId, events: [first] }: Append): number {
  if (!first) throw new Error(`An append to ${runId} has no events.`)
  return first.seq
}
