import type { Activity } from '@/server/engine/accounts'
import type { Page } from '@/server/engine/catalog'
import type { PrismaClient } from '../store/generated/client'
import { newId } from './random'

export class SqlActivity implements Activity {
  private latest = 0

  constructor(
    private readonly prisma: PrismaClient,
    private readonly onError: (error: unknown) => void,
  ) {}

  async record(by: string, deed: string): Promise<void> {
    // Two deeds in one millisecond keep their order.
    this.latest = Math.max(Date.now(), this.latest + 1)
    const data = { id: newId(), at: this.latest, by, deed: JSON.stringify(deed) }
    await this.prisma.activity.createMany({ data }).catch(this.onError)
  }

  async list({ after, limit }: Page): ReturnType<Activity['list']> {
    const rows = await this.prisma.activity.findMany({
      where: after && { OR: [{ at: { lt: after.time } }, { at: after.time, id: { lt: after.id } }] },
      orderBy: [{ at: 'desc' }, { id: 'desc' }],
      take: limit,
    })
    return rows.map(({ id, at, by, deed }) => ({ id, at: Number(at), by, deed: JSON.parse(deed) }))
  }
}
