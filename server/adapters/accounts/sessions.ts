import { createHash } from 'node:crypto'
import { likenessOf, spellingOf } from '@/server/core/accounts/likeness'
import type { Role } from '@/server/core/accounts/roles'
import { type Cookie, type Identity, type Link, type Sessions, THE_OWNER } from '@/server/engine/accounts'
import type { Database } from '../store/database'
import type { PrismaClient } from '../store/generated/client'
import type { BetterAuth } from './better-auth'
import { spendLink } from './links'
import { newOwnerCookie, ownerSessionIn } from './owner-cookie'
import { newId } from './random'
import { refuseDuplicate } from './unique'

/** better-auth knows people by a unique address, which has to be in small ASCII letters. */
const emailOf = (name: string) => `${createHash('sha256').update(spellingOf(name)).digest('hex')}@people.invalid`

export class SqlSessions implements Sessions {
  private readonly prisma: PrismaClient
  private library?: Promise<BetterAuth>

  constructor(
    private readonly database: Database,
    private readonly secret: string,
    private readonly changed: () => void,
  ) {
    this.prisma = database.prisma
  }

  async identify(cookie: string): Promise<Identity | undefined> {
    const id = ownerSessionIn(cookie, this.secret)
    if (id) {
      const hasEnded = await this.prisma.endedSession.findUnique({ where: { id } })
      return hasEnded ? undefined : { ...THE_OWNER, via: 'session' }
    }
    const { user } = (await this.find(cookie)) ?? {}
    return user?.role ? { personId: user.id, caller: user.name, role: user.role as Role, via: 'session' } : undefined
  }

  beginOwners(): Cookie {
    return newOwnerCookie(this.secret)
  }

  async signIn(name: string, password: string, address: string): Promise<Cookie | undefined> {
    const { prisma } = this
    const email = emailOf(name)
    const account = () => prisma.account.findFirst({ where: { user: { email } } })
    const before = await account()
    const begun = await (await this.auth()).signIn(email, password)
    if (!begun) return undefined
    // A reset that came while the old password was being checked would have missed this session.
    if ((await account())?.password !== before?.password) {
      await prisma.session.deleteMany({ where: { token: begun.token } })
      return undefined
    }
    await prisma.$transaction([
      prisma.user.updateMany({ where: { email }, data: { lastAddress: address } }),
      prisma.session.deleteMany({ where: { expiresAt: { lt: new Date() } } }),
    ])
    return begun.cookie
  }

  async lastAddressOf(name: string): Promise<string | undefined> {
    return (await this.prisma.user.findUnique({ where: { email: emailOf(name) } }))?.lastAddress ?? undefined
  }

  async end(cookie: string): Promise<void> {
    const id = ownerSessionIn(cookie, this.secret)
    if (id) await this.prisma.endedSession.upsert({ where: { id }, create: { id }, update: { id } })
    else await this.prisma.session.deleteMany({ where: { id: (await this.find(cookie))?.session.id ?? '' } })
    this.changed()
  }

  async join(invitation: Link, name: string, password: string): Promise<void> {
    const [id, now] = [newId(), new Date()]
    const row = { id, createdAt: now, updatedAt: now }
    const hash = await (await this.auth()).hash(password)
    const account = { ...row, accountId: id, providerId: 'credential', password: hash }
    await this.prisma
      .$transaction(async (transaction) => {
        await spendLink(transaction, invitation)
        const names = { name, email: emailOf(name), likeness: likenessOf(name) }
        const data = { ...row, ...names, role: invitation.role, accounts: { create: account } }
        await transaction.user.create({ data })
      })
      .catch(refuseDuplicate('Someone has, or once had, a name that looks like that. Choose another.'))
  }

  async resetPassword(link: Link, password: string): Promise<void> {
    const where = { userId: link.personId ?? '' }
    const data = { password: await (await this.auth()).hash(password), updatedAt: new Date() }
    await this.prisma.$transaction(async (transaction) => {
      await spendLink(transaction, link)
      await transaction.account.updateMany({ where, data })
      await transaction.session.deleteMany({ where })
    })
    this.changed()
  }

  async changePassword(cookie: string, current: string, next: string): Promise<boolean> {
    const auth = await this.auth()
    const { session } = (await auth.find(cookie)) ?? {}
    const account = session && (await this.prisma.account.findUnique({ where: { userId: session.userId } }))
    if (!account || !(await auth.verify(current, account.password))) return false

    const { userId, password } = account
    const data = { password: await auth.hash(next), updatedAt: new Date() }
    const isChanged = await this.prisma.$transaction(async (transaction) => {
      // Only from the password that was checked, so that this cannot undo a reset.
      const { count } = await transaction.account.updateMany({ where: { userId, password }, data })
      if (count === 0) return false
      await transaction.session.deleteMany({ where: { userId, id: { not: session.id } } })
      await transaction.link.deleteMany({ where: { personId: userId } })
      return true
    })
    this.changed()
    return isChanged
  }

  private async find(cookie: string) {
    return (await this.auth()).find(cookie)
  }

  private auth(): Promise<BetterAuth> {
    this.library ??= import('./better-auth').then(({ startBetterAuth }) => startBetterAuth(this.database, this.secret))
    return this.library
  }
}
