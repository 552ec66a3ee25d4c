import { webhookAddresses } from '@/server/core/inbox/webhook-address'
import { procedure, router } from './trpc'

export const webhookRouter = router({
  get: procedure('manage')
    .meta({ route: 'GET /webhook' })
    .query(({ ctx }) => ctx.webhook.status()),

  save: procedure('manage')
    .meta({ route: 'PUT /webhook' })
    .input(webhookAddresses)
    .mutation(({ ctx, input }) => ctx.webhook.save(input)),

  remove: procedure('manage')
    .meta({ route: 'DELETE /webhook' })
    .mutation(({ ctx }) => ctx.webhook.remove()),

  test: procedure('manage')
    .meta({ route: 'POST /webhook/test' })
    .mutation(({ ctx }) => ctx.webhook.test()),
})
