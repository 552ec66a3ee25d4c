import type { Outline, OutlineNode } from '../outline'
import { LIMIT_NAMES } from '../tree'
import { editInTurn } from './edit-tree'
import { lineageOf } from './outline-index'
import type { TreeEdit } from './tree-edit'

/**
 * A tree file with one node as its root, and with all beneath it and the checkers that they name. The node keeps what
 * it inherits, and the tightest of the limits that are set above it.
 */
export function nodeAlone(yaml: string, outline: Outline, node: OutlineNode): string {
  const { name, models, deadline, onDeadline } = node
  const above = [outline, ...lineageOf(outline, node).slice(1)]
  const edits: TreeEdit[] = [{ type: 'set', key: 'name', value: `${name}, alone from ${outline.name}` }]
  // A checker takes its model from the tree, not from the node that it checks.
  if (outline.own.model?.length) edits.push({ type: 'set', key: 'model', value: outline.own.model })
  for (const key of LIMIT_NAMES.map((limit) => `limits.${limit}` as const)) {
    const set = above.flatMap(({ own }) => own[key] ?? [])
    if (set.length > 0) edits.push({ type: 'set', key, value: Math.min(...set) })
  }
  if (deadline !== undefined) {
    edits.push({ type: 'set', key: 'deadline', value: deadline }, { type: 'set', key: 'onDeadline', value: onDeadline })
  }
  edits.push({ type: 'graft', cutting: { yaml, outline, nodes: [name] } }, { type: 'unset', node: name, key: 'uses' })
  if (models.length > 0) edits.push({ type: 'set', node: name, key: 'model', value: models })
  return editInTurn('', edits)
}
