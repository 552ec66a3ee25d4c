/** What a person can do to a tree, whether by mouse, menu or key. Each is one step to undo, or says why it cannot be. */
import { toast } from 'sonner'
import { formatCount } from '@/server/core/format'
import { checkersOnlyOf, subtreeOf } from '@/server/core/tree/edit/outline-index'
import type { Cutting, TreeEdit } from '@/server/core/tree/edit/tree-edit'
import type { Outline, OutlineNode } from '@/server/core/tree/outline'
import type { Problem } from '@/server/core/tree/problem'
import { normalName } from '@/server/core/tree/spelling'
import { TreelineError } from '@/server/core/treeline-error'
import { type Editor, namesOf, selectedBranches, selectedNode, type ViewState } from './editor'
import {
  addAbove,
  addNear,
  type NodeKind,
  type Placing,
  placeBeside,
  placedNames,
  placeNear,
  siblingsOf,
} from './placing'
import { keepFlow } from './wrapping'

/** Whether it worked. */
export function edit(
  { document }: Editor,
  edits: readonly TreeEdit[],
  then?: { selected: readonly string[] },
): boolean {
  const refusal = document.edit(edits, then)
  if (refusal) refuse(refusal)
  return !refusal
}

export function refuse(reason: string): void {
  toast.error(reason, { id: 'refused-edit' })
}

export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof TreelineError)) throw error
    refuse(error.message)
    return undefined
  }
}

/** The tree with all that has been typed so far, and what is selected in it. */
export function current({ document }: Editor): { text: string; outline: Outline; branches: OutlineNode[] } {
  document.settle()
  const { text, outline } = document.state
  return { text, outline, branches: selectedBranches(document.state) }
}

/** A new node starts with its name ready to be typed over. */
export function place(editor: Editor, placing: Placing, ...more: TreeEdit[]): void {
  const [first] = placing
  const selected = placedNames(current(editor).outline, first)
  if (!edit(editor, [...placing, ...more], { selected })) return
  if (first.type === 'add') editor.view.setState({ renaming: first.name })
  else focusCanvas(editor)
}

export function add(editor: Editor, kind: NodeKind, near = selectedNode(editor.document.state)): void {
  place(editor, addNear(current(editor).outline, kind, near))
}

/** Brings in nodes from elsewhere, at the selection. */
export function insert(editor: Editor, cutting: Cutting): void {
  const { outline } = current(editor)
  place(editor, [{ type: 'graft', cutting, ...placeNear(outline, selectedNode(editor.document.state)) }])
}

export function duplicate(editor: Editor): void {
  const { text, outline, branches } = current(editor)
  const last = branches.at(-1)
  const cutting = { yaml: text, outline, nodes: namesOf(branches) }
  if (last) place(editor, [{ type: 'graft', cutting, ...placeBeside(outline, last, 1) }])
}

/** Puts the selection under a new supervisor. Steps of a pipeline stay steps, and parallel work stays parallel. */
export function wrap(editor: Editor): void {
  const { outline, branches } = current(editor)
  const [first, ...others] = branches
  if (!first) return
  const placing = addAbove(outline, [first, ...others])
  const [team = ''] = placedNames(outline, placing[0])
  unlessRefused(() => place(editor, placing, ...keepFlow(outline, [first, ...others], team)))
}

/** Returns why not, for the box in which the name was typed. */
export function rename({ document, view }: Editor, node: string, name: string): string | undefined {
  const renamed = (each: string) => (each === node ? normalName(name) : each)
  const refusal = document.edit([{ type: 'rename', node, name }], { selected: document.state.selected.map(renamed) })
  if (!refusal) document.moveTyped((field) => field.replace(/^.*(?=\n)/, renamed))
  const { collapsed } = view.getState()
  if (!refusal && collapsed.has(node)) view.setState({ collapsed: new Set(collapsed).add(renamed(node)) })
  return refusal
}

export function remove(editor: Editor, verb = 'Deleted'): void {
  const { outline, branches } = current(editor)
  const [first] = branches
  const selected = first?.parent === undefined ? [] : [first.parent]
  const checkers = checkersOnlyOf(outline, branches)
  if (!first || !edit(editor, [{ type: 'remove', nodes: namesOf([...branches, ...checkers]) }], { selected })) return
  focusCanvas(editor)
  const also = checkers.length > 0 ? `, and ${formatCount(checkers.length, 'checker')} with nothing left to check` : ''
  const gone = namesOf(branches)
  const users = [...outline.nodes.values()].filter(
    ({ name, own }) => !gone.includes(name) && own.uses?.some((used) => gone.includes(used)),
  )
  const id = toast(`${verb} ${describeBranches(outline, branches)}${also}.`, {
    description: users.length > 0 ? `That result is no longer given to ${namesOf(users).join(', ')}.` : undefined,
    action: { label: 'Undo', onClick: () => editor.document.undo() },
  })
  // After any other change, that button would undo something else.
  const stop = editor.document.store.subscribe(({ text }, before) => {
    if (text === before.text) return
    toast.dismiss(id)
    stop()
  })
}

export function describeBranches(outline: Outline, branches: readonly OutlineNode[]): string {
  const count = branches.flatMap((top) => subtreeOf(outline, top)).length
  const [only, second] = branches
  if (!only || second) return formatCount(count, 'node')
  return count > 1 ? `${only.name} and ${formatCount(count - 1, 'node')} beneath it` : only.name
}

/** Moves the selection one place earlier or later in its supervisor's start order. */
export function shift(editor: Editor, by: -1 | 1): void {
  const { outline, branches } = current(editor)
  const [first] = branches
  if (first?.parent === undefined) return
  const index = siblingsOf(outline, first).indexOf(first.name) + by
  if (branches.some(({ parent }) => parent !== first.parent))
    refuse('Select children of one supervisor to reorder them.')
  else if (index >= 0) edit(editor, [{ type: 'move', nodes: namesOf(branches), parent: first.parent, index }])
}

/** Selects a node, and hands the keys to the canvas. */
export function reveal(editor: Editor, node: string | undefined): void {
  editor.document.select(node === undefined ? [] : [node])
  focusCanvas(editor)
}

export function toggleSelected({ document }: Editor, node: string): void {
  const { selected } = document.state
  document.select(selected.includes(node) ? selected.filter((name) => name !== node) : [...selected, node])
}

/** Goes on to a neighbour and keeps the rest selected. Stepping back lets go of the last one. */
export function extendSelection({ document }: Editor, node: string): void {
  const { selected } = document.state
  document.select(
    selected.at(-2) === node ? selected.slice(0, -1) : [...selected.filter((name) => name !== node), node],
  )
}

/** The whole selection, if the node is part of it. */
export function draggedWith({ document }: Editor, node: string): string[] {
  return document.state.selected.includes(node) ? namesOf(selectedBranches(document.state)) : [node]
}

export function openDialog({ document, view }: Editor, dialog: ViewState['dialog']): void {
  document.settle()
  view.setState({ dialog })
}

export function showLine({ view }: Editor, { line, column = 1 }: { line: number; column?: number }): void {
  view.setState({ showsYaml: true, goTo: { line, column } })
}

export function showProblem(editor: Editor, problem: Problem): void {
  if (problem.node === undefined) showLine(editor, problem)
  else reveal(editor, problem.node)
}

export function focusCanvas({ canvas }: Editor): void {
  canvas.current?.focus({ preventScroll: true })
}
