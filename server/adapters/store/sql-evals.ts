import type { SqlQuery } from '@prisma/driver-adapter-utils'
import type { CaseReport, EvalPlan, EvalSummary } from '@/server/core/evals/eval'
import type { Page } from '@/server/engine/catalog'
import type { EvalStore, NumberedPage } from '@/server/engine/evals/eval-store'
import { type Claim, StaleWriterError } from '@/server/engine/journal'
import type { PrismaClient } from './generated/client'
import { persistently } from './persistently'
import { allOf, atomically, type Connection, failedWith, inserts, MAX_INT, select, sql } from './sql'

export class SqlEvals implements EvalStore {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly connection: Connection,
  ) {}

  async create(summary: EvalSummary, plan: EvalPlan, claim?: Claim): Promise<void> {
    const { id, source, startedAt } = summary
    const created = this.prisma.eval.create({
      data: {
        ...{ id, treeId: source?.treeId, startedAt, running: true, summary: JSON.stringify(summary) },
        plan: { create: { value: JSON.stringify(plan) } },
      },
    })
    await (claim
      ? this.prisma.$transaction([created, this.prisma.claim.create({ data: { ...claim, runId: id } })])
      : created)
  }

  save(summary: EvalSummary, results: readonly CaseReport[], turn?: number): Promise<void> {
    const values = [Number(summary.status === 'running'), JSON.stringify(summary), turn ?? null, summary.id]
    // Out of turn, this sets a null where none may be, and so undoes the whole.
    const fence = 'turn = CASE WHEN turn = coalesce(?, turn) THEN turn END'
    const statements = [
      sql(`UPDATE "Eval" SET running = ?, summary = ?, ${fence} WHERE id = ?`, values),
      ...inserts(
        '"EvalResult" ("evalId", number, "runId", value)',
        results.map((result) => [summary.id, result.number, result.runId, JSON.stringify(result)]),
        'ON CONFLICT DO NOTHING',
      ),
    ]
    return persistently(() => atomically(this.connection, statements)).catch((error) => {
      throw failedWith(error, 'NullConstraintViolation') ? new StaleWriterError([summary.id]) : error
    })
  }

  async reopen(earlier: EvalSummary, summary: EvalSummary): Promise<boolean> {
    const values = [JSON.stringify(summary), earlier.id, JSON.stringify(earlier)]
    const query = sql('UPDATE "Eval" SET running = TRUE, summary = ? WHERE id = ? AND summary = ?', values)
    return (await this.connection.executeRaw(query)) > 0
  }

  async takeTurn(id: string): ReturnType<EvalStore['takeTurn']> {
    const query = sql('UPDATE "Eval" SET turn = turn + 1 WHERE id = ? AND running RETURNING summary, turn', [id])
    const [row] = await select<[string, number]>(this.connection, query)
    return row && { summary: JSON.parse(row[0]), turn: row[1] }
  }

  async summary(id: string): Promise<EvalSummary | undefined> {
    return (await this.values<EvalSummary>(sql('SELECT summary FROM "Eval" WHERE id = ?', [id])))[0]
  }

  async plan(evalId: string): Promise<EvalPlan> {
    return JSON.parse((await this.prisma.evalPlan.findUniqueOrThrow({ where: { evalId } })).value)
  }

  results(id: string): Promise<CaseReport[]> {
    return this.values(sql('SELECT value FROM "EvalResult" WHERE "evalId" = ? ORDER BY number, "runId"', [id]))
  }

  latestResults(id: string, { after = 0, limit = MAX_INT }: NumberedPage = {}): Promise<CaseReport[]> {
    return this.values(
      sql(
        `SELECT value FROM "EvalResult" try WHERE "evalId" = ? AND number > ?
           AND "runId" = (SELECT max("runId") FROM "EvalResult" WHERE "evalId" = try."evalId" AND number = try.number)
           ORDER BY number LIMIT ?`,
        [id, Math.min(after, MAX_INT), limit],
      ),
    )
  }

  async runIds(id: string): Promise<string[]> {
    // They go on from its own id with an `r`, so they lie together.
    const query = sql('SELECT id FROM "Run" WHERE id > ? AND id < ?', [`${id}r`, `${id}s`])
    return (await select<[string]>(this.connection, query)).flat()
  }

  list({ treeId, after, limit }: Page & { treeId?: string }): Promise<EvalSummary[]> {
    const [where, ...values] = allOf([
      treeId !== undefined && ['"treeId" = ?', treeId],
      after && ['("startedAt", id) < (?, ?)', after.time, after.id],
    ])
    return this.values(
      sql(`SELECT summary FROM "Eval" WHERE ${where} ORDER BY "startedAt" DESC, id DESC LIMIT ?`, [...values, limit]),
    )
  }

  running(): Promise<EvalSummary[]> {
    return this.values(sql('SELECT summary FROM "Eval" WHERE running'))
  }

  delete(id: string): Promise<void> {
    return atomically(this.connection, [
      // First, so as to wait for a save that is under way.
      sql('DELETE FROM "Eval" WHERE id = ?', [id]),
      sql('DELETE FROM "EvalResult" WHERE "evalId" = ?', [id]),
      sql('DELETE FROM "Claim" WHERE "runId" = ?', [id]),
    ])
  }

  private async values<Value>(query: SqlQuery): Promise<Value[]> {
    return (await select<[string]>(this.connection, query)).map(([json]) => JSON.parse(json))
  }
}
