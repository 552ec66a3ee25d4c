import { z } from 'zod'
import { connectionName } from '@/server/core/connections/provider'
import { toolDraft } from '@/server/core/connections/tool-connection'
import { toolName, toolPolicy } from '@/server/core/connections/tool-rules'
import { isJsonObject, type JsonObject } from '@/server/core/json'
import { procedure, router } from './trpc'

const named = z.object({ name: connectionName })
const oneTool = named.extend({ tool: toolName })
const args = z.custom<JsonObject>(isJsonObject, 'Give the arguments as an object.').default({})

// Whatever can start a process or send a request is a mutation, so that no page does it merely by loading.
export const toolsRouter = router({
  list: procedure('read')
    .meta({ route: 'GET /tools' })
    .query(({ ctx }) => ctx.tools.list()),

  check: procedure('build')
    .meta({ route: 'POST /tools/:name/check' })
    .input(named)
    .mutation(({ ctx, input }) => ctx.tools.check(input.name)),

  save: procedure('manage')
    .meta({ route: 'PUT /tools/:name' })
    .input(toolDraft)
    .mutation(async ({ ctx, input }) => {
      await ctx.tools.save(input)
      return ctx.tools.list()
    }),

  remove: procedure('manage')
    .meta({ route: 'DELETE /tools/:name' })
    .input(named)
    .mutation(async ({ ctx, input }) => {
      await ctx.tools.remove(input.name)
      return ctx.tools.list()
    }),

  setPolicy: procedure('manage')
    .meta({ route: 'PUT /tools/:name/policies/:tool' })
    .input(oneTool.extend(toolPolicy.shape))
    .mutation(async ({ ctx, input: { name, tool, ...policy } }) => {
      await ctx.tools.setPolicy(name, tool, policy)
      return ctx.tools.list()
    }),

  try: procedure('manage')
    .meta({ route: 'POST /tools/:name/try' })
    .input(oneTool.extend({ args, confirm: z.boolean().optional() }))
    .mutation(({ ctx, input }) => ctx.tools.try(input)),

  resetSamples: procedure('manage')
    .meta({ route: 'POST /samples/reset' })
    .mutation(async ({ ctx }) => {
      await ctx.tools.resetSamples()
      return ctx.tools.list()
    }),
})
