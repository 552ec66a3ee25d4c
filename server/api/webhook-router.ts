import { z } from 'zod'
import { webhookAddress } from '@/server/core/inbox/webhook-address'
import { procedure, record, router } from './trpc'

export const webhookRouter = router({
  get: procedure('manage')
    .meta({ route: 'GET /webhook' })
    .query(({ ctx }) => ctx.webhook.status()),

  save: procedure('manage')
    .meta({ route: 'PUT /webhook' })
    .input(z.strictObject({ url: webhookAddress }))
    .mutation(async ({ ctx, input }) => {
      const saved = await ctx.webhook.save(input.url)
      await record(ctx, `pointed the webhook at ${new URL(input.url).host}`)
      return saved
    }),

  remove: procedure('manage')
    .meta({ route: 'DELETE /webhook' })
    .mutation(async ({ ctx }) => {
      await ctx.webhook.remove()
      await record(ctx, 'removed the webhook')
    }),

  test: procedure('manage')
    .meta({ route: 'POST /webhook/test' })
    .mutation(({ ctx }) => ctx.webhook.test()),
})
