import { z } from 'zod'
import { ROLES, withArticle } from '@/server/core/accounts/roles'
import type { Link } from '@/server/engine/accounts'
import type { Context } from './context'
import { JOIN_PATH } from './http/sign-in'
import { id, optionalPage, page, paged, pageOf } from './inputs'
import { procedure, record, router } from './trpc'

const role = z.enum(ROLES)

// In the activity list the role follows it, and a control character could turn that round.
const note = z
  .string()
  .overwrite((text) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' '))
  .trim()
  .max(100)
  .default('')

export const peopleRouter = router({
  list: procedure('manage')
    .meta({ route: 'GET /people' })
    .input(z.object(optionalPage).prefault({}))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = pageOf(await ctx.accounts.people.list(), input, ({ joinedAt, id }) => [joinedAt, id])
      return { people: rows, nextCursor }
    }),

  setRole: procedure('manage')
    .meta({ route: 'PUT /people/:id' })
    .input(z.strictObject({ id, role }))
    .mutation(async ({ ctx, input }) => {
      const { name, role } = await ctx.accounts.people.get(input.id)
      if (role === input.role) return
      await ctx.accounts.people.setRole(input.id, input.role)
      await record(ctx, `changed the role of ${name} from ${role} to ${input.role}`)
    }),

  remove: procedure('manage')
    .meta({ route: 'DELETE /people/:id' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      const { name } = await ctx.accounts.people.get(input.id)
      await ctx.accounts.people.remove(input.id)
      await record(ctx, `removed ${name}`)
    }),

  /** Not by an API token, which could reset its own person's password and so outlive its revocation. */
  offerReset: procedure('manage', 'account')
    .meta({ route: 'POST /people/:id/reset' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      const { people, links } = ctx.accounts
      return handOver(ctx, await links.offerReset(ctx, await people.get(input.id)))
    }),
})

export const linksRouter = router({
  /** The invitations and reset links that can still be used. */
  list: procedure('manage')
    .meta({ route: 'GET /links' })
    .input(z.object(optionalPage).prefault({}))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = pageOf(await ctx.accounts.links.list(), input, (link) => [link.expiresAt, link.id])
      return { links: rows, nextCursor }
    }),

  /** The address is shown only this once. */
  invite: procedure('manage')
    .meta({ route: 'POST /invitations' })
    .input(z.strictObject({ role, note }))
    .mutation(async ({ ctx, input }) => handOver(ctx, await ctx.accounts.links.invite(ctx, input.role, input.note))),

  revoke: procedure('manage')
    .meta({ route: 'DELETE /links/:id' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => record(ctx, `revoked ${describe(await ctx.accounts.links.revoke(input.id))}`)),
})

export const activityRouter = router({
  list: procedure('manage')
    .meta({ route: 'GET /activity' })
    .input(z.object(page(100)).prefault({}))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = await paged(
        input,
        (range) => ctx.accounts.activity.list(range),
        ({ at }) => at,
      )
      return { activity: rows, nextCursor }
    }),
})

async function handOver(context: Context, { code, ...link }: Link & { code: string }) {
  await record(context, `made ${describe(link)}`)
  return { ...link, url: `${context.origin}${JOIN_PATH}?code=${code}` }
}

function describe({ role, note }: Link): string {
  if (!role) return `a link to reset the password of ${note}`
  return `an invitation${note && ` for “${note}”`} to join as ${withArticle(role)}`
}
