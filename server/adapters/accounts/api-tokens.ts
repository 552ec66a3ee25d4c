import { nameWithToken, OWNER } from '@/server/core/accounts/names'
import { lowerOf, type Role } from '@/server/core/accounts/roles'
import { TreelineError } from '@/server/core/treeline-error'
import type { ApiToken, ApiTokens, Identity } from '@/server/engine/accounts'
import type { PrismaClient, ApiToken as Row } from '../store/generated/client'
import { NOT_REMOVED } from './people'
import { digestOf, newId, newSecret } from './random'
import { refuseDuplicate } from './unique'

const MAX_TOKENS_EACH = 100
const USE_IS_NOTED_EVERY = 60_000

export class SqlApiTokens implements ApiTokens {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly changed: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  looksLikeOne(text: string): boolean {
    return /^treeline_[\da-f]{48}$/.test(text)
  }

  async identify(secret: string): Promise<Identity | undefined> {
    const row = await this.prisma.apiToken.findUnique({ where: { digest: digestOf(secret) } })
    const [token] = row ? await this.present([row]) : []
    if (!row || !token) return undefined
    if (Date.now() - (token.usedAt ?? 0) > USE_IS_NOTED_EVERY) {
      // A full disk must not keep anyone out.
      await this.prisma.apiToken.updateMany({ where: { id: row.id }, data: { usedAt: Date.now() } }).catch(this.onError)
    }
    const caller = nameWithToken(token.person, token.name)
    return { personId: row.personId, caller, role: token.role, via: 'api-token' }
  }

  async list(personId?: string): Promise<ApiToken[]> {
    return this.present(await this.prisma.apiToken.findMany({ where: { personId }, orderBy: { createdAt: 'desc' } }))
  }

  async create(personId: string, name: string, role: Role) {
    if ((await this.prisma.apiToken.count({ where: { personId } })) >= MAX_TOKENS_EACH) {
      throw new TreelineError('too-large', `A person can have ${MAX_TOKENS_EACH} tokens. Revoke one first.`)
    }
    const [id, secret] = [newId(), `treeline_${newSecret()}`]
    await this.prisma.apiToken
      .create({ data: { id, digest: digestOf(secret), personId, name, role, createdAt: Date.now() } })
      .catch(refuseDuplicate(`You have a token named “${name}” already. Choose another name.`))
    return { id, secret }
  }

  async revoke(id: string, personId?: string): Promise<ApiToken> {
    const [token] = await this.present(await this.prisma.apiToken.findMany({ where: { id, personId } }))
    if (!token) throw new TreelineError('not-found', `There is no token “${id}”.`)
    await this.prisma.$transaction([
      this.prisma.apiToken.deleteMany({ where: { id } }),
      this.prisma.link.deleteMany({ where: { maker: nameWithToken(token.person, token.name) } }),
    ])
    this.changed()
    return token
  }

  /** Leaves out those whose person has been removed. */
  private async present(rows: Row[]): Promise<ApiToken[]> {
    const ids = [...new Set(rows.map(({ personId }) => personId))]
    const users = await this.prisma.user.findMany({ where: { id: { in: ids }, ...NOT_REMOVED } })
    const people = new Map([{ id: OWNER, name: OWNER, role: 'owner' }, ...users].map((person) => [person.id, person]))
    return rows.flatMap(({ id, name, personId, role, createdAt, usedAt }) => {
      const person = people.get(personId)
      if (!person) return []
      const times = { createdAt: Number(createdAt), usedAt: usedAt === null ? undefined : Number(usedAt) }
      return { id, name, person: person.name, role: lowerOf(role as Role, person.role as Role), ...times }
    })
  }
}
