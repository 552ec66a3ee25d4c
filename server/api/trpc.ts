import { initTRPC } from '@trpc/server'
import { DISK_IS_FULL } from '@/server/engine/room'
import { describeError, refusal, withStatus } from './api-error'
import type { Context } from './context'

export interface Meta {
  /** Where `/api/v1` serves the procedure, such as `GET /runs/:id`. The path, query and body make up its input. */
  route?: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`
  /** How that route replies, if not with JSON. */
  reply?: 'yaml-file' | 'json-lines' | 'event-stream'
}

const trpc = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    // Otherwise tRPC sends stack traces to the client.
    isDev: false,
    errorFormatter({ shape, error }) {
      const { message, problems } = describeError(error)
      return { ...shape, message, data: { ...shape.data, problems } }
    },
  })

export const router = trpc.router

/** A `TreelineError` thrown by a procedure reaches the caller with its message and a fitting status. */
export const procedure = trpc.procedure.use(async ({ ctx, next }) => {
  const result = await next()
  if (result.ok) return result
  const isFull = ctx.room.notice(result.error)
  throw isFull ? refusal('unavailable', DISK_IS_FULL) : withStatus(result.error)
})
