import { OWNER } from '@/server/core/accounts/names'
import type { Role } from '@/server/core/accounts/roles'
import { TreelineError } from '@/server/core/treeline-error'
import type { Identity, Link, Links, Person } from '@/server/engine/accounts'
import type { Prisma, PrismaClient, Link as Row } from '../store/generated/client'
import { digestOf, newId, newSecret } from './random'

const DAY = 24 * 60 * 60 * 1000

export class SqlLinks implements Links {
  constructor(private readonly prisma: PrismaClient) {}

  async list(only: Prisma.LinkWhereInput = {}): Promise<Link[]> {
    const owners = await this.prisma.user.findMany({ where: { role: 'owner' }, select: { id: true } })
    const rows = await this.prisma.link.findMany({
      where: { ...only, expiresAt: { gt: Date.now() }, makerId: { in: [OWNER, ...owners.map(({ id }) => id)] } },
      orderBy: { expiresAt: 'desc' },
    })
    return rows.map(linkOf)
  }

  async find(code: string): Promise<Link | undefined> {
    return (await this.list({ digest: digestOf(code) }))[0]
  }

  invite(maker: Identity, role: Role, note: string) {
    return this.add(maker, { role, note }, 7 * DAY)
  }

  async offerReset(maker: Identity, { id: personId, name }: Person) {
    await this.prisma.link.deleteMany({ where: { personId } })
    return this.add(maker, { personId, note: name }, DAY)
  }

  async revoke(id: string): Promise<Link> {
    const row = await this.prisma.link.findUnique({ where: { id } })
    const { count } = await this.prisma.link.deleteMany({ where: { id } })
    if (!row || count === 0) throw new TreelineError('not-found', 'That link has been used or revoked already.')
    return linkOf(row)
  }

  private async add(maker: Identity, purpose: Pick<Link, 'role' | 'personId' | 'note'>, lifetime: number) {
    await this.prisma.link.deleteMany({ where: { expiresAt: { lte: Date.now() } } })
    const code = newSecret()
    const row = await this.prisma.link.create({
      data: {
        ...purpose,
        id: newId(),
        digest: digestOf(code),
        note: JSON.stringify(purpose.note),
        makerId: maker.personId,
        maker: maker.caller,
        expiresAt: Date.now() + lifetime,
      },
    })
    return { ...linkOf(row), code }
  }
}

/** In the transaction that does what the link is for, so that of two who race with it, one succeeds. */
export async function spendLink(transaction: Prisma.TransactionClient, { id }: Link): Promise<void> {
  const { count } = await transaction.link.deleteMany({ where: { id } })
  if (count === 0) throw new TreelineError('not-found', 'This link has just been used or revoked.')
}

function linkOf({ id, role, personId, note, maker, expiresAt }: Row): Link {
  const purpose = personId ? { personId } : { role: role as Role }
  return { id, ...purpose, note: JSON.parse(note), maker, expiresAt: Number(expiresAt) }
}
