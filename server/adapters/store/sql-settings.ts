import type { SettingsStore } from '@/server/engine/connections'
import type { PrismaClient } from './generated/client'

export class SqlSettings implements SettingsStore {
  constructor(private readonly prisma: PrismaClient) {}

  async get(key: string): Promise<string | undefined> {
    const row = await this.prisma.setting.findUnique({ where: { key } })
    return row ? JSON.parse(row.value) : undefined
  }

  async set(key: string, text: string): Promise<void> {
    const value = JSON.stringify(text)
    await this.prisma.setting.upsert({ where: { key }, create: { key, value }, update: { value } })
  }

  async replace(key: string, earlier: string | undefined, text: string): Promise<boolean> {
    const value = JSON.stringify(text)
    if (earlier === undefined) {
      return (
        (await this.prisma
          .$executeRaw`INSERT INTO "Setting" (key, value) VALUES (${key}, ${value}) ON CONFLICT DO NOTHING`) > 0
      )
    }
    const where = { key, value: JSON.stringify(earlier) }
    return (await this.prisma.setting.updateMany({ where, data: { value } })).count > 0
  }
}
