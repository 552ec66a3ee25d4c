import { z } from 'zod'
import { tokenName } from '@/server/core/accounts/name-rules'
import { MAX_TYPED_LENGTH, OWNER } from '@/server/core/accounts/names'
import { newPassword } from '@/server/core/accounts/new-password'
import { ROLES, rolesWithin, withArticle } from '@/server/core/accounts/roles'
import { TreelineError } from '@/server/core/treeline-error'
import { refusal } from './api-error'
import type { Context } from './context'
import { id, optionalPage, pageOf } from './inputs'
import { can, procedure, record, router } from './trpc'

export const accountRouter = router({
  get: procedure('read')
    .meta({ route: 'GET /me' })
    .query(({ ctx: { personId, caller, role, via } }) => ({ id: personId, name: caller, role, via })),

  signOut: procedure('account').mutation(({ ctx }) => sessionOf(ctx).end()),

  changePassword: procedure('account')
    .input(z.strictObject({ current: z.string().max(MAX_TYPED_LENGTH), next: newPassword }))
    .mutation(async ({ ctx, input }) => {
      if (ctx.personId === OWNER) throw new TreelineError('bad-input', 'The owner’s token has no password.')
      const isChanged = await sessionOf(ctx).changePassword(input.current, input.next)
      if (!isChanged) throw new TreelineError('bad-input', 'That is not your current password.')
      await record(ctx, 'changed their password')
    }),
})

export const tokensRouter = router({
  /** Your own; for an owner, everyone's. */
  list: procedure('account')
    .meta({ route: 'GET /tokens' })
    .input(z.object(optionalPage).prefault({}))
    .query(async ({ ctx, input }) => {
      const tokens = await ctx.accounts.tokens.list(whoseTokens(ctx))
      const { rows, nextCursor } = pageOf(tokens, input, ({ createdAt, id }) => [createdAt, id])
      return { tokens: rows, nextCursor }
    }),

  /** The secret is shown only this once. */
  create: procedure('account')
    .meta({ route: 'POST /tokens' })
    // Strict, because a misspelt `role` would otherwise give the token all of yours.
    .input(z.strictObject({ name: tokenName, role: z.enum(ROLES).optional() }))
    .mutation(async ({ ctx, input: { name, role = ctx.role } }) => {
      if (!rolesWithin(ctx.role).includes(role)) {
        throw refusal('forbidden', `A token cannot be ${withArticle(role)}, since that can do things that you cannot.`)
      }
      const token = await ctx.accounts.tokens.create(ctx.personId, name, role)
      await record(ctx, `made the token “${name}”, as ${withArticle(role)}`)
      return token
    }),

  revoke: procedure('account')
    .meta({ route: 'DELETE /tokens/:id' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      const { name, person } = await ctx.accounts.tokens.revoke(input.id, whoseTokens(ctx))
      await record(ctx, `revoked the token “${name}”${person === ctx.caller ? '' : ` of ${person}`}`)
    }),
})

function whoseTokens(context: Context): string | undefined {
  return can(context, 'manage') ? undefined : context.personId
}

function sessionOf({ session }: Context) {
  if (!session) throw new TreelineError('bad-input', 'This takes a browser’s session, not a token.')
  return session
}
