import { z } from 'zod'
import { TreelineError } from '@/server/core/treeline-error'
import { decisionInput } from './decision-input'
import { id, page, paged } from './inputs'
import { currentRun } from './present-run'
import { procedure, router } from './trpc'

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
    .query(async ({ ctx, input }) => {
      const escalation = await ctx.catalog.escalation(input.id)
      if (!escalation) throw new TreelineError('not-found', `There is no escalation “${input.id}”.`)
      return escalation
    }),

  decide: procedure('decide')
    .meta({ route: 'POST /escalations/:id/decision' })
    .input(decisionInput)
    .mutation(({ ctx, input: { id, ...decision } }) => ctx.engine.decide(id, decision, ctx.caller)),
})
