import { z } from 'zod'
import { checkSize } from '@/server/core/check-size'
import { type Case, caseSchema, MAX_CASE_FILE_BYTES, MAX_CASES } from '@/server/core/evals/case'
import { readCaseFile } from '@/server/core/evals/case-file'
import { TreelineError } from '@/server/core/treeline-error'
import { id, optionalPage, pagedByNumber, queryNumber } from './inputs'
import { savedTree } from './saved-tree'
import { procedure, router } from './trpc'

export const givenCases = {
  cases: z.array(caseSchema).max(MAX_CASES).optional(),
  file: z.string().optional().describe('In place of cases: the text of a CSV or JSON Lines file.'),
}

/** Undefined if neither was given. */
export function casesIn({ cases, file }: { cases?: Case[]; file?: string }) {
  if (cases && file !== undefined) throw new TreelineError('bad-input', 'Give either cases or file.')
  if (file === undefined) {
    checkSize('The set of cases', bytesIn(cases ?? []), MAX_CASE_FILE_BYTES)
    return cases && { cases, lines: undefined, ignored: [] }
  }
  checkSize('The file', Buffer.byteLength(file), MAX_CASE_FILE_BYTES)
  return readCaseFile(file)
}

function bytesIn(cases: readonly Case[]): number {
  return cases.reduce((bytes, each) => bytes + Buffer.byteLength(Object.values(each).join('')), 0)
}

const oneCase = { treeId: id, id: queryNumber.pipe(z.int32()) }

function noSuchCase(caseId: number): TreelineError {
  return new TreelineError('not-found', `This tree has no case with the id ${caseId}.`)
}

export const evalCasesRouter = router({
  list: procedure('read')
    .meta({ route: 'GET /trees/:treeId/cases' })
    .input(z.object({ treeId: id, ...optionalPage }))
    .query(async ({ ctx, input }) => {
      await savedTree(ctx.trees, input.treeId)
      const { rows, nextCursor } = await pagedByNumber(
        input,
        (range) => ctx.cases.list(input.treeId, range),
        ({ id }) => id,
      )
      return { cases: rows, nextCursor }
    }),

  counts: procedure('read').query(({ ctx }) => ctx.cases.counts()),

  add: procedure('build')
    .meta({ route: 'POST /trees/:treeId/cases' })
    .input(z.strictObject({ treeId: id, ...givenCases, replace: z.boolean().default(false) }))
    .mutation(async ({ ctx, input: { treeId, replace, ...given } }) => {
      const added = casesIn(given)
      if (!added) throw new TreelineError('bad-input', 'Give either cases or file.')
      await savedTree(ctx.trees, treeId)
      const kept = replace ? [] : (await ctx.cases.list(treeId)).map(({ id, ...each }) => each)
      checkSize('The tree’s set of cases', bytesIn(kept) + bytesIn(added.cases), MAX_CASE_FILE_BYTES)
      if (kept.length + added.cases.length > MAX_CASES) {
        throw new TreelineError('too-large', `A tree can have at most ${MAX_CASES.toLocaleString('en')} cases.`)
      }
      await ctx.cases.add(treeId, added.cases, { replace })
      return { added: added.cases.length, ignoredColumns: added.ignored }
    }),

  change: procedure('build')
    .meta({ route: 'PUT /trees/:treeId/cases/:id' })
    .input(caseSchema.extend(oneCase))
    .mutation(async ({ ctx, input: { treeId, id, ...value } }) => {
      checkSize('The case', bytesIn([value]), MAX_CASE_FILE_BYTES)
      if (!(await ctx.cases.change(treeId, id, value))) throw noSuchCase(id)
    }),

  remove: procedure('build')
    .meta({ route: 'DELETE /trees/:treeId/cases/:id' })
    .input(z.object(oneCase))
    .mutation(async ({ ctx, input }) => {
      if (!(await ctx.cases.remove(input.treeId, input.id))) throw noSuchCase(input.id)
    }),
})
