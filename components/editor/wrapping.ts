import { findNode } from '@/server/core/tree/edit/outline-index'
import type { TreeEdit } from '@/server/core/tree/edit/tree-edit'
import type { Outline, OutlineNode } from '@/server/core/tree/outline'
import { quote } from '@/server/core/tree/spelling'
import { refuse } from '@/server/core/treeline-error'
import { siblingsOf } from './placing'

type Wrapped = readonly [OutlineNode, ...OutlineNode[]]

/** What keeps work flowing as it did once `wrapped` are under the new supervisor `team`. Throws if nothing can. */
export function keepFlow(outline: Outline, wrapped: Wrapped, team: string): TreeEdit[] {
  const above = findNode(outline, wrapped[0].parent ?? '')
  const mode = above?.kind === 'supervisor' ? above.mode : undefined
  if (mode !== 'pipeline' && mode !== 'parallel') return []
  const setMode: TreeEdit = { type: 'set', node: team, key: 'mode', value: mode }
  return mode === 'parallel'
    ? [setMode]
    : [setMode, ...passInputs(outline, wrapped, team), ...passResult(outline, wrapped, team)]
}

/** The team is given what its steps used from outside it, and hands that to them with its brief. */
function passInputs(outline: Outline, wrapped: Wrapped, team: string): TreeEdit[] {
  const [first] = wrapped
  const siblings = siblingsOf(outline, first)
  const earlier = siblings.slice(0, siblings.indexOf(first.name))
  const isInside = (used: string) => wrapped.some(({ name }) => name === used)
  const inputs = new Set(first.own.uses ?? earlier.slice(-1))
  const edits: TreeEdit[] = first.own.uses ? [{ type: 'unset', node: first.name, key: 'uses' }] : []

  for (const {
    name,
    own: { uses = [] },
  } of wrapped.slice(1)) {
    const outside = uses.filter((used) => !isInside(used))
    const late = outside.find((used) => !earlier.includes(used))
    if (late) refuse(`${quote(name)} uses ${quote(late)}, which would not run before it. Select that too.`)
    for (const used of outside) inputs.add(used)
    if (outside.length > 0) edits.push(setUses(name, uses.filter(isInside)))
  }
  return edits.length > 0 ? [...edits, setUses(team, [...inputs])] : []
}

/** The team's result is that of its last step. */
function passResult(outline: Outline, wrapped: Wrapped, team: string): TreeEdit[] {
  const names = wrapped.map(({ name }) => name)
  return outline.nodes.flatMap(({ name, parent, own: { uses = [] } }) => {
    const inside = names.includes(name) ? [] : uses.filter((used) => names.includes(used))
    const hidden = inside.find((used) => used !== names.at(-1) || parent !== wrapped[0].parent)
    if (hidden) {
      refuse(
        `${quote(name)} uses ${quote(hidden)}, whose result would stay inside the new supervisor. Select ${quote(name)} too, or change what it uses.`,
      )
    }
    return inside.length > 0
      ? setUses(
          name,
          uses.map((used) => (inside.includes(used) ? team : used)),
        )
      : []
  })
}

function setUses(node: string, value: string[]): TreeEdit {
  return { type: 'set', node, key: 'uses', value }
}
