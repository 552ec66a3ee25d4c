import { z } from 'zod'
import { connectionName, providerDraft } from '@/server/core/connections/provider'
import { providersFor } from './present-connections'
import { procedure, record, router } from './trpc'

const named = z.object({ name: connectionName })
const model = z.string().trim().min(1, 'Choose a model.').max(500)

// A draft can hold a key, so whatever takes one is a mutation: a query's input would travel in the URL.
export const connectionsRouter = router({
  list: procedure('read')
    .meta({ route: 'GET /connections' })
    .query(({ ctx }) => providersFor(ctx)),

  save: procedure('manage')
    .meta({ route: 'PUT /connections/:name' })
    .input(providerDraft)
    .mutation(async ({ ctx, input }) => {
      await ctx.connections.save(input)
      await record(ctx, `saved the provider “${input.name}”${input.apiKey ? ', with a new key' : ''}`)
      return ctx.connections.list()
    }),

  remove: procedure('manage')
    .meta({ route: 'DELETE /connections/:name' })
    .input(named)
    .mutation(async ({ ctx, input }) => {
      await ctx.connections.remove(input.name)
      await record(ctx, `removed the provider “${input.name}”`)
      return ctx.connections.list()
    }),

  setDefaultModel: procedure('manage')
    .meta({ route: 'PUT /default-model' })
    .input(z.object({ model: model.nullable() }))
    .mutation(async ({ ctx, input }) => {
      await ctx.connections.setDefaultModel(input.model ?? undefined)
      await record(ctx, input.model ? `made ${input.model} the default model` : 'cleared the default model')
      return ctx.connections.list()
    }),

  models: procedure('build')
    .meta({ route: 'GET /connections/:name/models' })
    .input(named)
    .query(async ({ ctx, input }) => ({ models: await ctx.connections.models(input.name) })),

  draftModels: procedure('manage')
    .meta({ route: 'POST /connections/models' })
    .input(providerDraft)
    .mutation(async ({ ctx, input }) => ({ models: await ctx.connections.models(input) })),

  test: procedure('manage')
    .meta({ route: 'POST /connections/test' })
    .input(z.object({ provider: z.union([connectionName, providerDraft]), model }))
    .mutation(({ ctx, input }) => ctx.connections.test(input.provider, input.model)),
})
