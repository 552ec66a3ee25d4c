import { formatCount, formatRelativeTime } from '@/server/core/format'
import { didYouMean, fold, normalName, quote } from '@/server/core/tree/spelling'
import { TreelineError } from '@/server/core/treeline-error'
import type { TreeListing } from '@/server/engine/tree-store'
import type { CommonOptions } from './common-options'
import { connected } from './connect'
import { inColumns, note, oneLine, print, printExactly, printJson } from './terminal'
import { problemLine, readTreeFile } from './tree-file'

const HEADINGS = ['TREE', 'REVISION', 'SAVED', 'NODES', 'ERRORS', 'NAME']

interface ImportOptions extends CommonOptions {
  new?: boolean
  replace?: string
}

export function listTrees(options: CommonOptions & { archived?: boolean }): Promise<void> {
  const { archived = false } = options
  return connected(options, async ({ api }) => {
    const all = (await api.trees.list.query()).trees
    const trees = all.filter((tree) => tree.archived === archived)
    if (options.json) return printJson({ trees })
    if (trees.length > 0) print(inColumns(HEADINGS, trees.map(cellsOf)))
    else if (archived) note('No tree is archived.')
    else if (all.length === 0) note('There are no saved trees yet. Save one with “treeline import”.')
    const hidden = archived ? 0 : all.length - trees.length
    if (hidden > 0) note(`Give --archived to see ${formatCount(hidden, 'archived tree')}.`)
  })
}

/** The name is never cut, since other commands take it. */
function cellsOf({ id, revision, savedAt, supervisors, agents, errors, name }: TreeListing): string[] {
  const saved = formatRelativeTime(savedAt, Date.now())
  return [id, revision, saved, supervisors + agents, errors, oneLine(name)].map(String)
}

export async function importTree(file: string, options: ImportOptions): Promise<void> {
  const { yaml, tree, outline, problems } = await readTreeFile(file)
  for (const problem of problems) note(problemLine(file, problem))
  // Files with no name of their own are not revisions of each other.
  const name = options.new || !outline?.own.name ? undefined : outline.name

  await connected(options, async ({ api, url }) => {
    const { trees } = await api.trees.list.query()
    const namesakes = trees.filter((each) => each.name === name && !each.archived)
    const target = options.replace === undefined ? onlyOne(namesakes, '--replace ID') : findTree(trees, options.replace)
    if (target && !tree && options.replace === undefined) {
      const advice = `Mend them, or save it all the same with --replace ${target.id}.`
      throw new TreelineError('bad-input', `${file} has errors, so ${quote(target.name)} is left as it was. ${advice}`)
    }

    const latest = target && (await api.trees.get.query({ id: target.id }))
    const changed = latest?.yaml !== yaml
    const saved = !latest
      ? await api.trees.create.mutate({ yaml })
      : changed
        ? await api.trees.save.mutate({ id: latest.id, revision: latest.revision, yaml })
        : latest
    if (!tree) note('It is saved, but will not run until its errors are mended.')
    if (options.json) return printJson({ ...saved, changed })
    const where = url ? `${url}/trees/${saved.id}` : `id ${saved.id}`
    print(`${saved.name} is ${changed ? 'saved as' : 'unchanged at'} revision ${saved.revision} (${where}).`)
  })
}

export function exportTree(name: string, options: CommonOptions & { revision?: number }): Promise<void> {
  return connected(options, async ({ api }) => {
    const { id } = findTree((await api.trees.list.query()).trees, name)
    const saved = await api.trees.get.query({ id, revision: options.revision })
    if (options.json) printJson(saved)
    else printExactly(saved.yaml)
  })
}

/** By its id, or else by the closest kind of match of its name. */
export function findTree(trees: TreeListing[], wanted: string): TreeListing {
  const tests: ((tree: TreeListing) => boolean)[] = [
    ({ id }) => id === wanted,
    ({ name, archived }) => name === wanted && !archived,
    ({ name }) => fold(normalName(name)) === fold(normalName(wanted)),
  ]
  const matches = tests.map((test) => trees.filter(test)).find(({ length }) => length > 0)
  const tree = onlyOne(matches ?? [], 'its id')
  if (tree) return tree
  const names = trees.map(({ name }) => name)
  const advice = didYouMean(wanted, names, 'Save one with “treeline import”.')
  throw new TreelineError('not-found', `There is no saved tree named ${quote(wanted)}. ${advice}`)
}

function onlyOne(trees: TreeListing[], means: string): TreeListing | undefined {
  if (trees.length <= 1) return trees[0]
  const lines = trees.map(({ id, name, savedAt }) => `  ${id}  ${name}, saved ${new Date(savedAt).toISOString()}`)
  throw new TreelineError('bad-input', [`Several trees have that name. Choose one with ${means}:`, ...lines].join('\n'))
}
