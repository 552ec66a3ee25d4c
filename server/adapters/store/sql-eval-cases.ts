import type { Case } from '@/server/core/evals/case'
import type { CaseStore, NumberedPage, SavedCase } from '@/server/engine/evals/eval-store'
import type { PrismaClient } from './generated/client'
import { atomically, type Connection, inserts, MAX_INT, select, sql } from './sql'

export class SqlEvalCases implements CaseStore {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly connection: Connection,
  ) {}

  async list(treeId: string, { after = 0, limit = MAX_INT }: NumberedPage = {}): Promise<SavedCase[]> {
    const query = sql('SELECT id, value FROM "EvalCase" WHERE "treeId" = ? AND id > ? ORDER BY id LIMIT ?', [
      treeId,
      Math.min(after, MAX_INT),
      limit,
    ])
    return (await select<[number, string]>(this.connection, query)).map(([id, value]) => ({ id, ...JSON.parse(value) }))
  }

  async counts(): Promise<Record<string, number>> {
    const groups = await this.prisma.evalCase.groupBy({ by: 'treeId', _count: true })
    return Object.fromEntries(groups.map(({ treeId, _count }) => [treeId, _count]))
  }

  add(treeId: string, cases: readonly Case[], { replace }: { replace: boolean }): Promise<void> {
    return atomically(this.connection, [
      // This locks the tree's row, or two replacements at once would each keep the other's cases.
      sql('UPDATE "Tree" SET revision = revision WHERE id = ?', [treeId]),
      ...(replace ? [sql('DELETE FROM "EvalCase" WHERE "treeId" = ?', [treeId])] : []),
      ...inserts(
        '"EvalCase" ("treeId", value)',
        cases.map((each) => [treeId, JSON.stringify(each)]),
      ),
    ])
  }

  async change(treeId: string, id: number, value: Case): Promise<boolean> {
    const query = sql('UPDATE "EvalCase" SET value = ? WHERE "treeId" = ? AND id = ?', [
      JSON.stringify(value),
      treeId,
      id,
    ])
    return (await this.connection.executeRaw(query)) > 0
  }

  async remove(treeId: string, id: number): Promise<boolean> {
    return (
      (await this.connection.executeRaw(sql('DELETE FROM "EvalCase" WHERE "treeId" = ? AND id = ?', [treeId, id]))) > 0
    )
  }
}
