import { initTRPC } from '@trpc/server'
import { type Permission, whyNot } from '@/server/core/accounts/roles'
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

/**
 * The only way to make a procedure, so each one says what it takes to call it.
 * A `TreelineError` that it throws reaches the caller with its message and a fitting status.
 */
export function procedure(...permissions: [Permission, ...Permission[]]) {
  return trpc.procedure.use(async ({ ctx, type, next }) => {
    for (const permission of permissions) demand(ctx, permission)
    if (type === 'mutation') ctx.onMutation?.()
    const result = await next()
    if (result.ok) return result
    const isFull = ctx.room.notice(result.error)
    throw isFull ? refusal('unavailable', DISK_IS_FULL) : withStatus(result.error)
  })
}

export function demand(context: Context, permission: Permission): void {
  const reason = whyNot(context, permission)
  if (reason) throw refusal('forbidden', reason)
}

export function can(context: Context, permission: Permission): boolean {
  return whyNot(context, permission) === undefined
}

/** Adds what the caller has just done to the activity list. */
export function record({ accounts, caller }: Context, deed: string): Promise<void> {
  return accounts.activity.record(caller, deed)
}
