import { existsSync } from 'node:fs'
import { writeFile } from 'atomically'
import { formatCount } from '@/server/core/format'
import { formatDuration } from '@/server/core/tree/duration'
import { editInTurn, editTree } from '@/server/core/tree/edit/edit-tree'
import { findNode, subtreeOf } from '@/server/core/tree/edit/outline-index'
import type { SetEdit, TreeEdit } from '@/server/core/tree/edit/tree-edit'
import { readTypedSetting } from '@/server/core/tree/edit/why-not'
import type { Outline, OutlineNode } from '@/server/core/tree/outline'
import { readTree } from '@/server/core/tree/read-tree'
import { didYouMean, listWords, quote } from '@/server/core/tree/spelling'
import { childrenOf } from '@/server/core/tree/tree'
import { refuse, TreelineError } from '@/server/core/treeline-error'
import type { CommonOptions } from './common-options'
import { drawTree } from './draw-tree'
import { systemReason } from './system-reason'
import { note, print, printJson } from './terminal'
import { problemLine, readTreeFile } from './tree-file'

const SETTINGS = ['mode', 'strategy', 'maxRestarts', 'restartWindow'] as const

type FileOptions = CommonOptions & { file: string }
type CreateOptions = FileOptions & Partial<Record<(typeof SETTINGS)[number], string>>

export async function create(name: string, options: CreateOptions): Promise<void> {
  const { yaml, outline } = existsSync(options.file) ? await open(options) : { yaml: '', outline: undefined }
  // A child that was only named may have been meant as a supervisor all along.
  const isOnlyNamed = outline && findNode(outline, name)?.defined === false
  const arrival: TreeEdit = isOnlyNamed
    ? { type: 'change-kind', node: name, kind: 'supervisor' }
    : { type: 'add', name, kind: 'supervisor' }
  const settings = SETTINGS.flatMap((key) => {
    const typed = options[key]
    if (typed === undefined) return []
    const { value, problem } = readTypedSetting(key, typed)
    return problem === undefined ? ({ type: 'set', node: name, key, value } as SetEdit) : refuse(problem)
  })
  await save(editInTurn(yaml, [arrival, ...settings]), `Added the supervisor ${name} to ${options.file}.`, options)
}

export async function addChildren(parentName: string, names: string[], options: FileOptions): Promise<void> {
  const { yaml, outline } = await open(options)
  const parent = nodeNamed(outline, parentName, options).name
  const edited = [...new Set(names)].reduce((text, name) => {
    const child = findNode(outline, name)
    if (!child) return editTree(text, { type: 'add', kind: 'agent', name, parent })
    if (child.parent === undefined) return editTree(text, { type: 'move', nodes: [name], parent })
    if (child.parent === parent) return text
    return refuse(`${quote(name)} is a child of ${quote(child.parent)} already, and a node has one parent.`)
  }, yaml)
  await save(edited, `${parent} supervises ${listWords(names, 'and')}.`, options)
}

export async function status(name: string | undefined, options: FileOptions): Promise<void> {
  const { outline, problems } = await open(options)
  const named = (each: string) => nodeNamed(outline, each, options)
  const tops = (name === undefined ? [...outline.roots, ...outline.checkers] : [name]).map(named)
  if (options.json) return printJson({ nodes: tops.flatMap((top) => subtreeOf(outline, top)).map(factsOf), problems })

  for (const top of tops) {
    for (const { lead, node } of drawTree(top, (each) => childrenOf(each).map(named))) print(lead + labelOf(node))
  }
  for (const problem of problems) note(problemLine(options.file, problem))
}

function labelOf(node: OutlineNode): string {
  if (node.kind === 'agent') return node.name
  const budget = `up to ${formatCount(node.maxRestarts, 'restart')} in ${formatDuration(node.restartWindow)}`
  return `${node.name} (${node.strategy}, ${budget})`
}

function factsOf({ own, defined, ...node }: OutlineNode) {
  return node
}

async function open({ file }: FileOptions) {
  if (!existsSync(file)) refuse(`There is no ${file}. Begin it with “treeline supervisor create NAME”, or use --file.`)
  const { yaml, outline, problems } = await readTreeFile(file)
  if (!outline) refuse(problems.map((problem) => problemLine(file, problem)).join('\n'))
  return { yaml, outline, problems }
}

function nodeNamed(outline: Outline, name: string, { file }: FileOptions): OutlineNode {
  const advice = () =>
    didYouMean(
      name,
      outline.nodes.map((node) => node.name),
      'Add it with “treeline supervisor create”.',
    )
  return findNode(outline, name) ?? refuse(`${file} has no node named ${quote(name)}. ${advice()}`)
}

async function save(yaml: string, news: string, { file, json }: FileOptions): Promise<void> {
  await writeFile(file, yaml, { timeout: 0 }).catch((error) => {
    throw new TreelineError('unavailable', `Cannot write ${file}: ${systemReason(error)}.`)
  })
  if (json) printJson({ file, yaml, problems: readTree(yaml).problems })
  else print(news)
}
