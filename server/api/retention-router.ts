import { z } from 'zod'
import { formatCount } from '@/server/core/format'
import { procedure, record, router } from './trpc'

const days = z.int('must be a whole number from 1 to 36,500').min(1).max(36_500)

export const retentionRouter = router({
  get: procedure('manage')
    .meta({ route: 'GET /retention' })
    .query(async ({ ctx }) => ({ days: await ctx.retention.days() })),

  set: procedure('manage')
    .meta({ route: 'PUT /retention' })
    .input(z.strictObject({ days: days.nullable() }))
    .mutation(async ({ ctx, input: { days } }) => {
      await ctx.retention.setDays(days)
      await record(ctx, `set runs to be kept for ${days === null ? 'ever' : formatCount(days, 'day')}`)
    }),

  /** How many runs a setting would delete at once. */
  preview: procedure('manage')
    .input(z.object({ days }))
    .query(async ({ ctx, input }) => ({ runs: await ctx.retention.countOlderThan(input.days) })),
})
