import { z } from 'zod'
import { formatCount } from '@/server/core/format'
import { RUN_STATUSES } from '@/server/core/run/summary'
import { TreelineError } from '@/server/core/treeline-error'
import type { Engine } from '@/server/engine/engine'
import { forkInput, forkRun } from './fork-run'
import { firstPage, id, LONGEST_WAIT_SECONDS, optionalPage, page, paged, placeOf, queryNumber } from './inputs'
import { currentRun, presentRun } from './present-run'
import { runUpdates } from './run-updates'
import { startOnce } from './start-once'
import { startInput, startRun } from './start-run'
import { procedure, record, router } from './trpc'

const seq = queryNumber.int().min(0)

const filters = {
  treeId: id.optional(),
  status: z.enum(RUN_STATUSES).optional(),
  search: z.string().max(1000).optional(),
  trouble: z.string().max(1000).optional(),
}

export const runsRouter = router({
  start: procedure('build')
    .meta({ route: 'POST /runs' })
    .input(startInput)
    .mutation(({ ctx, input }) => startOnce(ctx, input, (claim) => startRun(ctx, input, claim))),

  get: procedure('read')
    .meta({ route: 'GET /runs/:id' })
    .input(z.object({ id, wait: queryNumber.min(0).default(0) }))
    .query(async ({ ctx, input, signal }) => {
      if (input.wait > 0) await waitWhileRunning(ctx.engine, input.id, input.wait, signal)
      const run = await currentRun(ctx, input.id)
      return { ...presentRun(run), output: run.output ?? null }
    }),

  list: procedure('read')
    .meta({ route: 'GET /runs' })
    .input(z.object({ ...filters, ...page(50) }).prefault({}))
    .query(async ({ ctx, input }) => {
      const { rows, nextCursor } = await paged(
        input,
        (range) => ctx.catalog.runs({ ...input, ...range }),
        ({ startedAt }) => startedAt,
      )
      return { runs: rows.map((row) => presentRun(ctx.engine.summary(row.id) ?? row)), nextCursor }
    }),

  events: procedure('read')
    .meta({ route: 'GET /runs/:id/events' })
    .input(z.object({ id, after: seq.default(0), ...optionalPage }))
    .query(async ({ ctx, input }) => {
      await currentRun(ctx, input.id)
      const { id, after, cursor, limit } = input
      const events = await ctx.journal.read(id, placeOf(cursor)?.time ?? after, limit && limit + 1)
      const { rows, nextCursor } = firstPage(events, limit, ({ seq }) => [seq, id])
      return { events: rows, nextCursor }
    }),

  download: procedure('read')
    .meta({ route: 'GET /runs/:id/download', reply: 'json-lines' })
    .input(z.object({ id }))
    .query(async ({ ctx, input }) => {
      const run = await currentRun(ctx, input.id)
      return { fileName: `run-${run.id}.jsonl`, lines: await ctx.journal.read(run.id) }
    }),

  delete: procedure('manage')
    .meta({ route: 'DELETE /runs/:id' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      if ((await ctx.retention.delete([input.id])).length > 0) return record(ctx, `deleted the run ${input.id}`)
      const { endedAt } = await currentRun(ctx, input.id)
      const why = endedAt === undefined ? 'It has not ended. Cancel it first.' : 'A write of it is still in doubt.'
      throw new TreelineError('conflict', `This run cannot be deleted yet. ${why}`)
    }),

  /** Those that are not over, or not there, are left out of the reply. */
  deleteMany: procedure('manage')
    .input(z.object({ ids: z.array(id).max(10_000) }))
    .mutation(async ({ ctx, input }) => {
      const deleted = await ctx.retention.delete(input.ids)
      const what = deleted.length === 1 ? `the run ${deleted[0]}` : formatCount(deleted.length, 'run')
      if (deleted.length > 0) await record(ctx, `deleted ${what}`)
      return { deleted }
    }),

  cancel: procedure('build')
    .meta({ route: 'POST /runs/:id/cancel' })
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => ctx.engine.cancel(input.id, ctx.caller)),

  crash: procedure('build')
    .meta({ route: 'POST /runs/:id/crash' })
    .input(z.object({ id, node: z.string() }))
    .mutation(({ ctx, input }) => ctx.engine.crash(input.id, input.node, ctx.caller)),

  fork: procedure('build')
    .meta({ route: 'POST /runs/:id/fork' })
    .input(forkInput)
    .mutation(({ ctx, input }) => startOnce(ctx, input, (claim) => forkRun(ctx, input, claim))),

  /** Each update is tracked by the last `seq` sent so far, which is where a client that reconnects picks up. */
  watch: procedure('read')
    .meta({ route: 'GET /runs/:id/events', reply: 'event-stream' })
    .input(
      z.object({
        id,
        after: seq.default(0),
        lastEventId: z
          .string()
          .regex(/^\d{1,15}$/)
          .nullish(),
      }),
    )
    // Not a generator itself, so that an unknown run is refused before a stream begins.
    .subscription(async ({ ctx, input, signal = new AbortController().signal }) => {
      await currentRun(ctx, input.id)
      return runUpdates(ctx, input.id, Number(input.lastEventId ?? input.after), signal)
    }),

  changes: procedure('read').subscription(async function* ({ ctx, signal = new AbortController().signal }) {
    for await (const change of ctx.engine.watchers.changes(signal)) {
      yield change
      await ctx.drained?.(signal)
    }
  }),
})

async function waitWhileRunning(engine: Engine, runId: string, seconds: number, hungUp?: AbortSignal): Promise<void> {
  const waiting = new AbortController()
  const stop = () => waiting.abort()
  const timer = setTimeout(stop, Math.min(seconds, LONGEST_WAIT_SECONDS) * 1000)
  hungUp?.addEventListener('abort', stop)
  try {
    await engine.watchers.whenNotRunning(runId, waiting.signal)
  } finally {
    clearTimeout(timer)
    hungUp?.removeEventListener('abort', stop)
  }
}
