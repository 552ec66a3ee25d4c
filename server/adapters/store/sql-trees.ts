import { randomBytes } from 'node:crypto'
import { TreelineError } from '@/server/core/treeline-error'
import type { Page } from '@/server/engine/catalog'
import type { SavedTree, TreeFacts, TreeListing, TreeStore } from '@/server/engine/tree-store'
import type { PrismaClient } from './generated/client'
import { allOf, type Connection, MAX_INT, select, sql } from './sql'

export class SqlTrees implements TreeStore {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly connection: Connection,
  ) {}

  async list({ after, limit = MAX_INT }: Partial<Page> = {}): Promise<TreeListing[]> {
    const [where, ...values] = allOf([after && ['("savedAt", id) < (?, ?)', after.time, after.id]])
    const query = sql(
      `SELECT id, revision, "savedAt", CAST(archived AS INTEGER), facts FROM "Tree"
         WHERE ${where} ORDER BY "savedAt" DESC, id DESC LIMIT ?`,
      [...values, limit],
    )
    const rows = await select<[string, number, number | string, number, string]>(this.connection, query)
    return rows.map(([id, revision, savedAt, archived, facts]) => ({
      id,
      revision,
      archived: Number(archived) === 1,
      savedAt: Number(savedAt),
      ...JSON.parse(facts),
    }))
  }

  /** Every run of a saved tree starts here, so it is plain SQL. */
  async get(id: string, wanted?: number): Promise<SavedTree | undefined> {
    const query = sql(
      `SELECT revision, "savedAt", yaml FROM "Revision"
         WHERE "treeId" = ? AND revision = coalesce(?, (SELECT revision FROM "Tree" WHERE id = ?))`,
      [id, wanted ?? null, id],
    )
    const [row] = await select<[number, number | string, string]>(this.connection, query)
    if (!row) return undefined
    const [revision, savedAt, yaml] = row
    return { id, revision, savedAt: Number(savedAt), yaml: JSON.parse(yaml) }
  }

  async create(yaml: string, facts: TreeFacts, savedBy: string): Promise<SavedTree> {
    const id = randomBytes(8).toString('hex')
    const stamp = { revision: 1, savedAt: Date.now() }
    await this.prisma.tree.create({
      data: {
        id,
        ...stamp,
        facts: JSON.stringify(facts),
        revisions: { create: { ...stamp, savedBy, yaml: JSON.stringify(yaml) } },
      },
    })
    return { id, ...stamp, yaml }
  }

  save(id: string, revision: number, yaml: string, facts: TreeFacts, savedBy: string): Promise<SavedTree | undefined> {
    return this.prisma.$transaction(async (transaction) => {
      const stamp = { revision: revision + 1, savedAt: Date.now() }
      const data = { ...stamp, facts: JSON.stringify(facts) }
      const { count } =
        revision < MAX_INT ? await transaction.tree.updateMany({ where: { id, revision }, data }) : { count: 0 }
      if (count === 0) {
        const latest = await transaction.tree.findUnique({ where: { id } })
        if (!latest) return undefined
        throw new TreelineError(
          'conflict',
          `The tree is at revision ${latest.revision}, not ${revision}. Load that one, and make the change again.`,
        )
      }
      await transaction.revision.createMany({ data: { treeId: id, ...stamp, savedBy, yaml: JSON.stringify(yaml) } })
      return { id, ...stamp, yaml }
    })
  }

  async revisions(id: string, { after, limit }: Partial<Page> = {}): ReturnType<TreeStore['revisions']> {
    const rows = await this.prisma.revision.findMany({
      where: { treeId: id, revision: after && { lt: Math.min(after.time, MAX_INT) } },
      orderBy: { revision: 'desc' },
      take: limit,
      select: { revision: true, savedAt: true, savedBy: true },
    })
    return rows.map((row) => ({ ...row, savedAt: Number(row.savedAt) }))
  }

  async setArchived(id: string, archived: boolean): Promise<boolean> {
    const { count } = await this.prisma.tree.updateMany({ where: { id }, data: { archived } })
    return count > 0
  }

  async remove(id: string): Promise<boolean> {
    const { count } = await this.prisma.tree.deleteMany({ where: { id } })
    return count > 0
  }
}
