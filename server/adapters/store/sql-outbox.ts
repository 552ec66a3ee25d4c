import type { Outbox } from '@/server/engine/webhook'
import type { PrismaClient } from './generated/client'
import { listed, WITH_RUN } from './sql-catalog'

const UNSENT = { notifyAt: { gte: 0 } }

export class SqlOutbox implements Outbox {
  constructor(private readonly prisma: PrismaClient) {}

  async next(): ReturnType<Outbox['next']> {
    const row = await this.prisma.escalation.findFirst({
      where: UNSENT,
      orderBy: { notifyAt: 'asc' },
      include: WITH_RUN,
    })
    return row ? { escalation: listed(row), dueAt: Number(row.notifyAt), failures: row.notifyFailures } : undefined
  }

  async take(id: string, dueAt: number, retryAt: number): Promise<boolean> {
    const where = { id, notifyAt: dueAt }
    return (await this.prisma.escalation.updateMany({ where, data: { notifyAt: retryAt } })).count > 0
  }

  async sent(id: string): Promise<void> {
    await this.prisma.escalation.updateMany({ where: { id }, data: { notifyAt: null } })
  }

  async failed(id: string, retryAt: number): Promise<void> {
    const data = { notifyAt: retryAt, notifyFailures: { increment: 1 } }
    await this.prisma.escalation.updateMany({ where: { id, ...UNSENT }, data })
  }

  async retryAllNow(): Promise<void> {
    const where = { ...UNSENT, notifyFailures: { gt: 0 } }
    await this.prisma.escalation.updateMany({ where, data: { notifyAt: 0, notifyFailures: 0 } })
  }

  count(): Promise<number> {
    return this.prisma.escalation.count({ where: UNSENT })
  }
}
