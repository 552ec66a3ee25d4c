import { z } from 'zod'
import { permissionToDecide } from '@/server/core/accounts/roles'
import { TreelineError } from '@/server/core/treeline-error'
import type { Context } from './context'
import { decisionInput } from './decision-input'
import { id, page, paged } from './inputs'
import { currentRun } from './present-run'
import { can, demand, procedure, router } from './trpc'

export const escalationsRouter = router({
  list: procedure('read')
    .meta({ route: 'GET /escalations' })
    .input(z.object({ runId: id.optional(), ...page(200) }).prefault({}))
    .query(async ({ ctx, input }) => {
      if (input.runId) await currentRun(ctx, input.runId)
      const { catalog } = ctx
      const { rows, nextCursor } = await paged(
        input,
        (range) => catalog.openEscalations({ runId: input.runId, ...range }),
        ({ openedAt }) => openedAt,
      )
      return { escalations: rows, total: await catalog.countOpenEscalations(input.runId), nextCursor }
    }),

  count: procedure('read').query(({ ctx }) => ctx.catalog.countOpenEscalations()),

  newest: procedure('read')
    .input(z.object({ limit: page(5).limit }))
    .query(({ ctx, input }) => ctx.catalog.newestOpenEscalations(input.limit)),

  decisions: procedure('read')
    .meta({ route: 'GET /decisions' })
    .input(z.object(page(50)).prefault({}))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = await paged(
        input,
        (range) => ctx.catalog.decisions(range),
        ({ closing }) => closing.at,
      )
      return { escalations: rows, nextCursor }
    }),

  get: procedure('read')
    .meta({ route: 'GET /escalations/:id' })
    .input(z.object({ id }))
    .query(({ ctx, input }) => escalationOf(ctx, input.id)),

  decide: procedure('decide')
    .meta({ route: 'POST /escalations/:id/decision' })
    .input(decisionInput)
    .mutation(async ({ ctx, input: { id, ...decision } }) => {
      if (!can(ctx, 'approve')) {
        const { kind, run } = await escalationOf(ctx, id)
        demand(ctx, permissionToDecide(kind, run.rehearsal))
      }
      await ctx.engine.decide(id, decision, ctx.caller)
    }),
})

async function escalationOf({ catalog }: Context, id: string) {
  const escalation = await catalog.escalation(id)
  if (!escalation) throw new TreelineError('not-found', `There is no escalation “${id}”.`)
  return escalation
}
