import type { Role } from '@/server/core/accounts/roles'
import { TreelineError } from '@/server/core/treeline-error'
import type { People, Person } from '@/server/engine/accounts'
import type { PrismaClient, User } from '../store/generated/client'

export const NOT_REMOVED = { role: { not: null } }

export class SqlPeople implements People {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly changed: () => void,
  ) {}

  async list(): Promise<Person[]> {
    const rows = await this.prisma.user.findMany({ where: NOT_REMOVED })
    return rows.map(personOf).sort((a, b) => a.name.localeCompare(b.name))
  }

  async get(id: string): Promise<Person> {
    const row = await this.prisma.user.findFirst({ where: { id, ...NOT_REMOVED } })
    if (!row) throw new TreelineError('not-found', `There is no person “${id}”.`)
    return personOf(row)
  }

  async setRole(id: string, role: Role): Promise<void> {
    const { prisma } = this
    await prisma.$transaction([
      prisma.user.updateMany({ where: { id, ...NOT_REMOVED }, data: { role } }),
      // Links of a former owner are not listed, so nobody could revoke them before they worked again.
      prisma.link.deleteMany({ where: { makerId: id } }),
    ])
    this.changed()
  }

  async remove(id: string): Promise<void> {
    const { prisma } = this
    await prisma.$transaction([
      prisma.user.updateMany({ where: { id }, data: { role: null, lastAddress: null } }),
      prisma.account.deleteMany({ where: { userId: id } }),
      prisma.session.deleteMany({ where: { userId: id } }),
      prisma.apiToken.deleteMany({ where: { personId: id } }),
      prisma.link.deleteMany({ where: { personId: id } }),
    ])
    this.changed()
  }
}

function personOf({ id, name, role, createdAt }: User): Person {
  return { id, name, role: role as Role, joinedAt: createdAt.getTime() }
}
