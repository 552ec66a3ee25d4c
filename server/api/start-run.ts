import { z } from 'zod'
import { checkSize } from '@/server/core/check-size'
import { MAX_ATTACHMENTS, MAX_REQUEST_BYTES } from '@/server/core/run/request-limits'
import { TreeHasErrors } from '@/server/core/tree/problem'
import { TreelineError } from '@/server/core/treeline-error'
import { bytesOf } from '@/server/engine/bytes-of'
import type { Claim } from '@/server/engine/journal'
import { attachment } from './attachment-input'
import type { Context, Services } from './context'
import { id, revision } from './inputs'
import { readTreeOnce } from './read-tree-once'
import { savedTree } from './saved-tree'
import { idempotencyKey } from './start-once'

// Strict, because a misspelt `rehearse` would otherwise spend real money.
export const startInput = z.strictObject({
  treeId: id.optional(),
  revision: revision.optional(),
  yaml: z.string().optional(),
  request: z.string().regex(/\S/, 'must not be empty'),
  attachments: z.array(attachment).max(MAX_ATTACHMENTS).optional(),
  continues: id.optional(),
  rehearse: z.boolean().optional(),
  /** Slows a rehearsal to a pace that a person can follow. */
  paced: z.boolean().optional(),
  idempotencyKey,
})

type StartInput = z.infer<typeof startInput>
type TreeChoice = Pick<StartInput, 'treeId' | 'revision' | 'yaml'>

export async function startRun(
  services: Context,
  input: StartInput & { contextId?: string },
  claim?: Claim,
): Promise<{ id: string }> {
  const { request, attachments, continues, contextId, rehearse, paced } = input
  checkSize('The request, with its attachments,', bytesOf(request, attachments), MAX_REQUEST_BYTES)

  const chosen = await treeToRun(services, input)
  return services.engine.start({
    ...chosen,
    by: services.caller,
    request,
    attachments,
    continues,
    contextId,
    rehearse,
    paced,
    claim,
  })
}

export async function treeToRun(services: Services, choice: TreeChoice) {
  const { yaml, source } = await textToRun(services, choice)
  const { tree, problems } = readTreeOnce(yaml)
  if (!tree) throw new TreeHasErrors(problems)
  return { yaml, tree, source }
}

async function textToRun({ trees }: Services, { treeId, revision, yaml }: TreeChoice) {
  if (yaml !== undefined && treeId === undefined && revision === undefined) return { yaml }
  if (yaml !== undefined || treeId === undefined) {
    throw new TreelineError('bad-input', 'Give either treeId, with a revision if you like, or yaml.')
  }
  const saved = await savedTree(trees, treeId, revision)
  return { yaml: saved.yaml, source: { treeId, revision: saved.revision } }
}
