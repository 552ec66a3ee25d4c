import { z } from 'zod'
import { checkSize } from '@/server/core/check-size'
import { MAX_REQUEST_BYTES } from '@/server/core/run/request-limits'
import { TreelineError } from '@/server/core/treeline-error'
import type { Claim } from '@/server/engine/journal'
import type { Context } from './context'
import { id, revision } from './inputs'
import { currentRun } from './present-run'
import { idempotencyKey } from './start-once'
import { treeToRun } from './start-run'

// Strict, because a misspelt `task` would otherwise pay for the same work again.
export const forkInput = z.strictObject({
  id,
  seq: z.int().min(1),
  task: z.string().regex(/\S/, 'must not be empty').optional(),
  inputs: z.string().optional(),
  revision: revision.optional(),
  idempotencyKey,
})

export async function forkRun(
  services: Context,
  input: z.infer<typeof forkInput>,
  claim?: Claim,
): Promise<{ id: string }> {
  const { id, revision, idempotencyKey, ...where } = input
  checkSize(
    'The task, with its inputs,',
    Buffer.byteLength(`${where.task ?? ''}${where.inputs ?? ''}`),
    MAX_REQUEST_BYTES,
  )
  if (revision === undefined) return services.engine.fork(id, { ...where, claim, by: services.caller })

  const { treeId } = await currentRun(services, id)
  if (treeId === undefined) {
    throw new TreelineError('bad-input', 'This run was given its tree as text, so there is no other revision of it.')
  }
  return services.engine.fork(id, {
    ...where,
    claim,
    by: services.caller,
    revision: await treeToRun(services, { treeId, revision }),
  })
}
