import { z } from 'zod'
import { addFigures, noFigures } from '@/server/core/overview/figures'
import { PERIOD_NAMES, stepsOf } from '@/server/core/overview/periods'
import { procedure, router } from './trpc'

export const overviewRouter = router({
  get: procedure('read')
    .meta({ route: 'GET /overview' })
    .input(z.object({ period: z.enum(PERIOD_NAMES).default('30d'), tree: z.string().min(1).optional() }).prefault({}))
    .query(async ({ ctx, input: { period, tree } }) => {
      const { step, starts } = stepsOf(period, Date.now())
      const { steps, trees, agents } = await ctx.catalog.tallies({ step, since: Math.min(...starts), tree })
      const byStart = new Map(steps.map((figures) => [figures.start, figures]))
      return {
        total: steps.reduce(addFigures, noFigures()),
        step,
        steps: starts.map((start) => byStart.get(start) ?? { start, ...noFigures() }),
        trees,
        agents,
      }
    }),
})
