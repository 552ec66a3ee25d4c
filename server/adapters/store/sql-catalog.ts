import type { RunSummary } from '@/server/core/run/summary'
import type {
  Catalog,
  DecidedEscalation,
  ListedEscalation,
  Page,
  RunQuery,
  Tallies,
  TallyQuery,
} from '@/server/engine/catalog'
import { findRuns } from './find-runs'
import type { Prisma, PrismaClient } from './generated/client'
import { type Connection, select, sql } from './sql'
import { readTallies } from './tallies'

export const WITH_RUN = { run: { select: { summary: true } } } as const

export class SqlCatalog implements Catalog {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly connection: Connection,
  ) {}

  /** Whoever waits for a run reads this, so it is plain SQL. */
  async run(id: string): ReturnType<Catalog['run']> {
    const query = sql('SELECT summary, output FROM "Run" WHERE id = ?', [id])
    const [row] = await select<[string, string | null]>(this.connection, query)
    if (!row) return undefined
    const [summary, output] = row
    return { ...JSON.parse(summary), ...(output && { output: JSON.parse(output) }) }
  }

  async claim(key: string): ReturnType<Catalog['claim']> {
    return (await this.prisma.claim.findUnique({ where: { key } })) ?? undefined
  }

  runs(query: RunQuery): Promise<RunSummary[]> {
    return findRuns(this.connection, query)
  }

  async openEscalations({ runId, after, limit }: Page & { runId?: string }): Promise<ListedEscalation[]> {
    const later = after && { openedAt: { gte: after.time }, NOT: { openedAt: after.time, id: { lte: after.id } } }
    const rows = await this.prisma.escalation.findMany({
      where: { open: true, runId, ...later },
      orderBy: [{ openedAt: 'asc' }, { id: 'asc' }],
      include: WITH_RUN,
      take: limit,
    })
    return rows.map(listed)
  }

  async newestOpenEscalations(limit: number): Promise<ListedEscalation[]> {
    const rows = await this.prisma.escalation.findMany({
      where: { open: true },
      orderBy: [{ openedAt: 'desc' }, { id: 'desc' }],
      include: WITH_RUN,
      take: limit,
    })
    return rows.map(listed)
  }

  countOpenEscalations(runId?: string): Promise<number> {
    return this.prisma.escalation.count({ where: { open: true, runId } })
  }

  async decisions({ after, limit }: Page): Promise<DecidedEscalation[]> {
    const rows = await this.prisma.escalation.findMany({
      where: {
        decidedAt: { gte: 0, lte: after?.time },
        NOT: after && { decidedAt: after.time, id: { gte: after.id } },
      },
      orderBy: [{ decidedAt: 'desc' }, { id: 'desc' }],
      include: WITH_RUN,
      take: limit,
    })
    return rows.map(listed) as DecidedEscalation[]
  }

  async escalation(id: string): ReturnType<Catalog['escalation']> {
    const row = await this.prisma.escalation.findUnique({ where: { id }, include: WITH_RUN })
    return row ? listed(row) : undefined
  }

  tallies(query: TallyQuery): Promise<Tallies> {
    return readTallies(this.connection, query)
  }
}

export function listed(row: Prisma.EscalationGetPayload<{ include: typeof WITH_RUN }>): ListedEscalation {
  const { treeName, treeId, request, rehearsal }: RunSummary = JSON.parse(row.run.summary)
  return {
    ...JSON.parse(row.escalation),
    openedAt: Number(row.openedAt),
    run: { treeName, treeId, request, rehearsal },
    ...(row.closing && { closing: JSON.parse(row.closing) }),
  }
}
