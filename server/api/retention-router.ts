import { z } from 'zod'
import { procedure, router } from './trpc'

const days = z.int('must be a whole number from 1 to 36,500').min(1).max(36_500)

export const retentionRouter = router({
  get: procedure('manage')
    .meta({ route: 'GET /retention' })
    .query(async ({ ctx }) => ({ days: await ctx.retention.days() })),

  set: procedure('manage')
    .meta({ route: 'PUT /retention' })
    .input(z.strictObject({ days: days.nullable() }))
    .mutation(({ ctx, input }) => ctx.retention.setDays(input.days)),

  /** How many runs a setting would delete at once. */
  preview: procedure('manage')
    .input(z.object({ days }))
    .query(async ({ ctx, input }) => ({ runs: await ctx.retention.countOlderThan(input.days) })),
})
