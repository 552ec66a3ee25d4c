import { z } from 'zod'
import { confusionsOf } from '@/server/core/evals/confusion'
import { type EvalSummary, MAX_CONCURRENCY } from '@/server/core/evals/eval'
import { MATCHES } from '@/server/core/evals/route'
import { accuracyOf } from '@/server/core/evals/statistics'
import { TreelineError } from '@/server/core/treeline-error'
import { casesIn, givenCases } from './eval-cases-router'
import { id, LONGEST_WAIT_SECONDS, optionalPage, page, paged, pagedByNumber, queryNumber, revision } from './inputs'
import { idempotencyKey, startOnce } from './start-once'
import { treeToRun } from './start-run'
import { procedure, record, router } from './trpc'

const costLimit = z.number().positive().optional().describe('US dollars, for all its cases together.')

// Strict, because a misspelt `routingOnly` or `costLimit` would otherwise spend real money.
const startInput = z.strictObject({
  treeId: id.optional(),
  revision: revision.optional(),
  yaml: z.string().optional(),
  ...givenCases,
  routingOnly: z.boolean().optional(),
  singleAgent: z.boolean().optional(),
  match: z.enum(MATCHES).default('exact'),
  model: z
    .string()
    .regex(/^[^/\s]+\/\S/, 'must be connection/model')
    .optional(),
  costLimit,
  concurrency: z.int().min(1).max(MAX_CONCURRENCY).optional(),
  idempotencyKey,
})

/** As for a run, a cost that is only partly known is null. */
function present({ rounds, ...summary }: EvalSummary) {
  const { correct, missed, usage } = summary
  return { ...summary, ...accuracyOf(correct, correct + missed), cost: usage.unpriced ? null : usage.cost }
}

export const evalsRouter = router({
  start: procedure('build')
    .meta({ route: 'POST /evals' })
    .input(startInput)
    .mutation(async ({ ctx, input }) => {
      const { routingOnly, singleAgent, match, model, costLimit, concurrency } = input
      if (routingOnly && singleAgent) throw new TreelineError('bad-input', 'A single agent has no routing to test.')
      const given = casesIn(input)
      const started = await startOnce(ctx, input, async (claim) => {
        const chosen = await treeToRun(ctx, input)
        const cases = given?.cases ?? (chosen.source ? await ctx.cases.list(chosen.source.treeId) : [])
        const subject = routingOnly ? 'routing' : singleAgent ? 'single-agent' : 'tree'
        const order = { ...chosen, cases, lines: given?.lines, match, model, costLimit, concurrency }
        return ctx.evals.start({ ...order, subject, claim, startedBy: ctx.caller })
      })
      return { ...started, ignoredColumns: given?.ignored ?? [] }
    }),

  list: procedure('read')
    .meta({ route: 'GET /evals' })
    .input(z.object({ treeId: id.optional(), ...page(50) }).prefault({}))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = await paged(
        input,
        (range) => ctx.evals.list({ treeId: input.treeId, ...range }),
        ({ startedAt }) => startedAt,
      )
      return { evals: rows.map(present), nextCursor }
    }),

  get: procedure('read')
    .meta({ route: 'GET /evals/:id' })
    .input(z.object({ id, wait: queryNumber.min(0).default(0) }))
    .query(async ({ ctx, input }) =>
      present(await ctx.evals.summary(input.id, Math.min(input.wait, LONGEST_WAIT_SECONDS) * 1000)),
    ),

  results: procedure('read')
    .meta({ route: 'GET /evals/:id/results' })
    .input(z.object({ id, ...optionalPage }))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = await pagedByNumber(
        input,
        (range) => ctx.evals.results(input.id, range),
        ({ number }) => number,
      )
      return { results: rows, nextCursor, confusions: confusionsOf(rows) }
    }),

  compare: procedure('read')
    .meta({ route: 'GET /evals/:id/compare/:other' })
    .input(z.object({ id, other: id }))
    .query(({ ctx, input }) => ctx.evals.compare(input.id, input.other)),

  stop: procedure('build')
    .meta({ route: 'POST /evals/:id/stop' })
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => ctx.evals.stop(input.id, ctx.caller)),

  resume: procedure('build')
    .meta({ route: 'POST /evals/:id/resume' })
    .input(z.strictObject({ id, costLimit }))
    .mutation(async ({ ctx, input: { id, costLimit } }) => {
      await ctx.evals.resume(id, costLimit)
      await record(ctx, `resumed the eval ${id}${costLimit ? `, with a cost limit of $${costLimit}` : ''}`)
    }),

  delete: procedure('build')
    .meta({ route: 'DELETE /evals/:id' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      await ctx.evals.delete(input.id)
      await record(ctx, `deleted the eval ${input.id}`)
    }),
})
