import { z } from 'zod'
import { editTree } from '@/server/core/tree/edit/edit-tree'
import { fileNameOf } from '@/server/core/tree/file-name'
import { createPieceParser } from '@/server/core/tree/parse-in-pieces'
import { MAX_NAME_LENGTH } from '@/server/core/tree/stated-limits'
import type { SavedTree } from '@/server/engine/tree-store'
import type { Context } from './context'
import { readExamples } from './examples'
import { firstPage, id, optionalPage, queryNumber, rangeOf, revision } from './inputs'
import { readTreeOnce } from './read-tree-once'
import { noSuchTree, savedTree } from './saved-tree'
import { treeFacts } from './tree-facts'
import { procedure, record, router } from './trpc'

const yaml = z.string()
const atRevision = z.object({ id, revision: queryNumber.pipe(revision).optional() })

function present(saved: SavedTree) {
  return { ...saved, name: treeFacts(saved.yaml).name, problems: readTreeOnce(saved.yaml).problems }
}

async function save({ trees, caller }: Context, { id, revision, yaml }: Omit<SavedTree, 'savedAt'>) {
  const saved = await trees.save(id, revision, yaml, treeFacts(yaml), caller)
  if (!saved) throw noSuchTree(id)
  return present(saved)
}

/** The edit reads the file twice, and saving it would once more. With one piece parser, the nodes are parsed once. */
function withName(yaml: string, name: string): string {
  const parse = createPieceParser()
  const renamed = editTree(yaml, { type: 'set', key: 'name', value: name }, { parse })
  readTreeOnce(renamed, parse)
  return renamed
}

export const treesRouter = router({
  list: procedure('read')
    .meta({ route: 'GET /trees' })
    .input(z.object(optionalPage).prefault({}))
    .query(async ({ ctx, input }) => {
      const trees = await ctx.trees.list(rangeOf(input))
      const { rows, nextCursor } = firstPage(trees, input.limit, ({ savedAt, id }) => [savedAt, id])
      return { trees: rows, nextCursor }
    }),

  examples: procedure('read')
    .meta({ route: 'GET /examples' })
    .query(() => ({ examples: readExamples() })),

  get: procedure('read')
    .meta({ route: 'GET /trees/:id' })
    .input(atRevision)
    .query(async ({ ctx, input }) => present(await savedTree(ctx.trees, input.id, input.revision))),

  export: procedure('read')
    .meta({ route: 'GET /trees/:id/export', reply: 'yaml-file' })
    .input(atRevision)
    .query(async ({ ctx, input }) => {
      const { yaml } = await savedTree(ctx.trees, input.id, input.revision)
      return { fileName: fileNameOf(treeFacts(yaml).name), yaml }
    }),

  create: procedure('build')
    .meta({ route: 'POST /trees' })
    .input(z.object({ yaml }))
    .mutation(async ({ ctx, input }) => present(await ctx.trees.create(input.yaml, treeFacts(input.yaml), ctx.caller))),

  save: procedure('build')
    .meta({ route: 'PUT /trees/:id' })
    .input(z.object({ id, yaml, revision }))
    .mutation(({ ctx, input }) => save(ctx, input)),

  rename: procedure('build')
    .meta({ route: 'POST /trees/:id/rename' })
    .input(z.object({ id, name: z.string().trim().min(1, 'must not be empty').max(MAX_NAME_LENGTH) }))
    .mutation(async ({ ctx, input }) => {
      const latest = await savedTree(ctx.trees, input.id)
      return save(ctx, { ...latest, yaml: withName(latest.yaml, input.name) })
    }),

  duplicate: procedure('build')
    .meta({ route: 'POST /trees/:id/duplicate' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      const { yaml } = await savedTree(ctx.trees, input.id)
      const copy = withName(yaml, `${treeFacts(yaml).name} copy`)
      return present(await ctx.trees.create(copy, treeFacts(copy), ctx.caller))
    }),

  archive: procedure('build')
    .meta({ route: 'POST /trees/:id/archive' })
    .input(z.object({ id, archived: z.boolean().default(true) }))
    .mutation(async ({ ctx, input }) => {
      const { yaml } = await savedTree(ctx.trees, input.id)
      if (!(await ctx.trees.setArchived(input.id, input.archived))) throw noSuchTree(input.id)
      await record(ctx, `${input.archived ? 'archived' : 'brought back'} the tree “${treeFacts(yaml).name}”`)
    }),

  revisions: procedure('read')
    .meta({ route: 'GET /trees/:id/revisions' })
    .input(z.object({ id, ...optionalPage }))
    .query(async ({ ctx, input }) => {
      const revisions = await ctx.trees.revisions(input.id, rangeOf(input))
      if (revisions.length === 0) await savedTree(ctx.trees, input.id)
      const { rows, nextCursor } = firstPage(revisions, input.limit, ({ revision }) => [revision, input.id])
      return { revisions: rows, nextCursor }
    }),

  remove: procedure('build')
    .meta({ route: 'DELETE /trees/:id' })
    .input(z.object({ id }))
    .mutation(async ({ ctx, input }) => {
      const { yaml } = await savedTree(ctx.trees, input.id)
      if (!(await ctx.trees.remove(input.id))) throw noSuchTree(input.id)
      await record(ctx, `deleted the tree “${treeFacts(yaml).name}”`)
    }),
})
