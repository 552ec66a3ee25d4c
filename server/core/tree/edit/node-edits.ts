import { definitionOf, identifyKey, keyOf } from '../keys'
import type { Outline, OutlineNode } from '../outline'
import { fold } from '../spelling'
import { childrenOf, type TreeNode } from '../tree'
import { type Entry, type Member, nameIn, scalar, type Value } from '../value'
import { changeEachItem, changeEntries, changeItems, EMPTY_MAPPING, withValue } from './change-value'
import { changeKey, type Draft, unlessEmptied } from './draft'
import { findNode, subtreeOf } from './outline-index'
import type { Placement } from './tree-edit'

export function addNode(
  draft: Draft,
  outline: Outline,
  name: string,
  kind: TreeNode['kind'],
  placement: Placement,
): void {
  if (kind === 'supervisor' || placement.parent === undefined)
    draft.define(kind, { key: scalar(name), value: EMPTY_MAPPING })
  listAsChildren(draft, outline, [{ value: scalar(name) }], placement)
}

export function moveNodes(draft: Draft, outline: Outline, nodes: readonly OutlineNode[], placement: Placement): void {
  const parent = placement.parent === undefined ? undefined : findNode(outline, placement.parent)
  const siblings = childrenOf(parent)
  const index = Math.min(placement.index ?? Infinity, siblings.length - nodes.length)
  const isThere = (node: OutlineNode, offset: number) =>
    parent?.name === node.parent && (!parent || siblings[index + offset] === node.name)
  if (nodes.every(isThere)) return

  const listings = new Map<string | undefined, Member>(nodes.map(({ name }) => [name, { value: scalar(name) }]))
  const take = (item: Member) => {
    const name = nameIn(item.value)
    if (!listings.has(name)) return item
    listings.set(name, { ...item, moved: true })
    return undefined
  }
  draft.changeBodies((body, name) =>
    changeKey(body, 'children', (children) => {
      const rest = children && changeEachItem(children, take)
      return children && rest && name !== parent?.name ? unlessEmptied(children, rest) : rest
    }),
  )
  listAsChildren(draft, outline, [...listings.values()], placement)
  const setApart = parent ? [] : nodes.filter(({ defined }) => !defined)
  draft.define('agent', ...setApart.map(({ name }) => ({ key: scalar(name), value: EMPTY_MAPPING })))
  const adopted = parent ? nodes.filter((node) => node.parent === undefined && node.kind === 'agent') : []
  draft.dropIfBare(...adopted.map(({ name }) => name))
}

export function listAsChildren(
  draft: Draft,
  outline: Outline,
  listings: readonly Member[],
  { parent: name, index = Infinity }: Placement,
): void {
  const parent = name === undefined ? undefined : findNode(outline, name)
  if (!parent) return
  const arriving = new Set(listings.map(({ value }) => nameIn(value)))
  // The file may list more than the outline shows, such as a child that has another parent: go by the neighbour.
  const next = childrenOf(parent).filter((child) => !arriving.has(child))[index]
  const insert = (items: readonly Member[]) => {
    const position = next === undefined ? items.length : items.findIndex(({ value }) => nameIn(value) === next)
    return items.toSpliced(position, 0, ...listings)
  }
  draft.changeBody(parent, (body) =>
    changeKey(body, 'children', (children = scalar(null)) => changeItems(children, insert)),
  )
}

export function removeNodes(draft: Draft, outline: Outline, nodes: readonly OutlineNode[]): void {
  const removed = new Set(nodes.flatMap((node) => subtreeOf(outline, node)).map(({ name }) => name))
  const unlessRemoved = <M extends Member>(mention: M, name: string) =>
    removed.has(name) ? draft.discard(mention, 'with-heading') : mention
  draft.changeDefinitions(unlessRemoved)
  changeReferences(draft, unlessRemoved)
}

export function renameNodes(draft: Draft, newNames: ReadonlyMap<string, string>): void {
  const renamed = (name: string) => {
    const newName = newNames.get(name) ?? name
    return newName === name ? undefined : scalar(newName)
  }
  draft.changeDefinitions((definition, name) => {
    const key = renamed(name)
    return key ? { ...definition, key } : definition
  })
  changeReferences(draft, (reference, name) => withValue(reference, renamed(name) ?? reference.value))
}

/** Changes or, for undefined, removes each mention of a node in `children`, `uses` and `agent` checks. */
function changeReferences(draft: Draft, change: (reference: Member, name: string) => Member | undefined): void {
  const inName = (member: Member) => {
    const name = nameIn(member.value)
    return name === undefined ? member : change(member, name)
  }
  const inCheck = (item: Member) => {
    const check = unlessEmptied(
      item.value,
      changeEntries(item.value, fold, (entry) => (fold(entry.key.text) === 'agent' ? inName(entry) : entry)),
    )
    return check && withValue(item, check)
  }
  const inSetting = ({ key, value }: Entry): Value | undefined => {
    switch (keyOf(key.text)) {
      case 'children':
        return unlessEmptied(value, changeEachItem(value, inName))
      case 'checks':
        return unlessEmptied(value, changeEachItem(value, inCheck))
      case 'uses':
        // An empty list stays: with no `uses` the node would be given the previous result instead.
        return changeEachItem(value, inName)
      default:
        return value
    }
  }
  draft.changeBodies((body) =>
    changeEntries(body, identifyKey, (entry) => {
      const value = inSetting(entry)
      return value && withValue(entry, value)
    }),
  )
}

export function changeKind(draft: Draft, node: OutlineNode, kind: TreeNode['kind']): void {
  if (kind === node.kind) return
  const suitsKind = (entry: Entry) => {
    const key = keyOf(entry.key.text)
    return key === undefined || definitionOf(key).on.includes(kind)
  }
  let moving: Entry = { key: scalar(node.name), value: EMPTY_MAPPING }
  draft.changeDefinitions((definition, name) => {
    if (name !== node.name) return definition
    const body = changeEntries(definition.value, identifyKey, (entry) =>
      suitsKind(entry) ? entry : draft.discard(entry),
    )
    moving = { ...definition, value: body, moved: true }
    return undefined
  })
  draft.define(kind, moving)
  if (kind === 'agent' && node.parent !== undefined) draft.dropIfBare(node.name)
}
