import { z } from 'zod'
import { connectionName } from '@/server/core/connections/provider'
import { toolDraft } from '@/server/core/connections/tool-connection'
import { toolName, toolPolicy } from '@/server/core/connections/tool-rules'
import { isJsonObject, type JsonObject } from '@/server/core/json'
import type { ToolPolicy } from '@/server/core/run/events'
import { toolFor, toolsFor } from './present-connections'
import { procedure, record, router } from './trpc'

const named = z.object({ name: connectionName })
const oneTool = named.extend({ tool: toolName })
const args = z.custom<JsonObject>(isJsonObject, 'Give the arguments as an object.').default({})

// Whatever can start a process or send a request is a mutation, so that no page does it merely by loading.
export const toolsRouter = router({
  list: procedure('read')
    .meta({ route: 'GET /tools' })
    .query(({ ctx }) => toolsFor(ctx)),

  check: procedure('build')
    .meta({ route: 'POST /tools/:name/check' })
    .input(named)
    .mutation(async ({ ctx, input }) => toolFor(ctx, await ctx.tools.check(input.name))),

  save: procedure('manage')
    .meta({ route: 'PUT /tools/:name' })
    .input(toolDraft)
    .mutation(async ({ ctx, input }) => {
      await ctx.tools.save(input)
      await record(ctx, `saved the tool connection “${input.name}”`)
      return ctx.tools.list()
    }),

  remove: procedure('manage')
    .meta({ route: 'DELETE /tools/:name' })
    .input(named)
    .mutation(async ({ ctx, input }) => {
      await ctx.tools.remove(input.name)
      await record(ctx, `removed the tool connection “${input.name}”`)
      return ctx.tools.list()
    }),

  setPolicy: procedure('manage')
    .meta({ route: 'PUT /tools/:name/policies/:tool' })
    .input(oneTool.extend(toolPolicy.shape))
    .mutation(async ({ ctx, input: { name, tool, ...policy } }) => {
      await ctx.tools.setPolicy(name, tool, policy)
      await record(ctx, `set ${name}/${tool} to ${describePolicy(policy)}`)
      return ctx.tools.list()
    }),

  try: procedure('manage')
    .meta({ route: 'POST /tools/:name/try' })
    .input(oneTool.extend({ args, confirm: z.boolean().optional() }))
    .mutation(async ({ ctx, input }) => {
      const report = await ctx.tools.try(input)
      await record(ctx, `called ${input.name}/${input.tool} outside any run`)
      return report
    }),

  resetSamples: procedure('manage')
    .meta({ route: 'POST /samples/reset' })
    .mutation(async ({ ctx }) => {
      await ctx.tools.resetSamples()
      await record(ctx, 'reset the samples’ data')
      return ctx.tools.list()
    }),
})

function describePolicy({ effect, autoApprove }: ToolPolicy): string {
  if (effect === 'read') return 'read-only'
  const approval = autoApprove === true ? 'no approval' : autoApprove ? 'approval for some arguments' : 'approval'
  return `a ${effect === 'idempotent' ? 'repeatable ' : ''}write that needs ${approval}`
}
