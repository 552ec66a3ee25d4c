import type { SqlQuery } from '@prisma/driver-adapter-utils'
import type { CaseResult, EvalPlan, EvalSummary } from '@/server/core/evals/eval'
import type { Page } from '@/server/engine/catalog'
import type { EvalStore } from '@/server/engine/evals/eval-store'
import { type Claim, StaleWriterError } from '@/server/engine/journal'
import type { PrismaClient } from './generated/client'
import { persistently } from './persistently'
import { allOf, atomically, type Connection, failedWith, inserts, select, sql } from './sql'

/** The ids of an eval's runs go on from its own with an `r`, so they lie together in any table that is keyed by run. */
const runsOf = (evalId: string) => [`${evalId}r`, `${evalId}s`]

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

  save(summary: EvalSummary, results: readonly CaseResult[], turn?: number): Promise<void> {
    const values = [Number(summary.status === 'running'), JSON.stringify(summary), turn ?? null, summary.id]
    // Out of turn, this sets a null where none may be, and so undoes the whole.
    const fence = 'turn = CASE WHEN turn = coalesce(?, turn) THEN turn END'
    const statements = [
      sql(`UPDATE "Eval" SET running = ?, summary = ?, ${fence} WHERE id = ?`, values),
      ...inserts(
        '"EvalResult" ("runId", value)',
        results.map((result) => [result.runId, JSON.stringify(result)]),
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

  results(id: string): Promise<CaseResult[]> {
    return this.values(
      sql('SELECT value FROM "EvalResult" WHERE "runId" > ? AND "runId" < ? ORDER BY "runId"', runsOf(id)),
    )
  }

  async runIds(id: string): Promise<string[]> {
    return (
      await select<[string]>(this.connection, sql('SELECT id FROM "Run" WHERE id > ? AND id < ?', runsOf(id)))
    ).flat()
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
      sql('DELETE FROM "EvalResult" WHERE "runId" > ? AND "runId" < ?', runsOf(id)),
      sql('DELETE FROM "Claim" WHERE "runId" = ?', [id]),
    ])
  }

  private async values<Value>(query: SqlQuery): Promise<Value[]> {
    return (await select<[string]>(this.connection, query)).map(([json]) => JSON.parse(json))
  }
}
