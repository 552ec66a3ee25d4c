import { findNode, lineageOf } from '@/server/core/tree/edit/outline-index'
import type { SettableKey, TreeEdit } from '@/server/core/tree/edit/tree-edit'
import { definitionOf, helpOn, type SettingOf } from '@/server/core/tree/keys'
import type { Outline, OutlineNode } from '@/server/core/tree/outline'

import type { DocumentState } from '../document/tree-document'

/** One key on one node, or on the tree. */
export interface Setting<K extends SettableKey> {
  key: K
  help: string
  /** Names the field, for the keystrokes that are kept for it. */
  field: string
  /** As written here. */
  own: SettingOf[K] | undefined
  /** What holds when nothing is written here. */
  fallback: SettingOf[K] | undefined
  /** Who passes the fallback down; absent for a default. */
  inheritedFrom?: string
  /** The edit that writes a value or, for undefined, takes the key out. */
  change(value: SettingOf[K] | undefined): TreeEdit
}

export function settingOf<K extends SettableKey>(outline: Outline, node: OutlineNode | undefined, key: K): Setting<K> {
  const definition = definitionOf(key)
  const above =
    node && definition.inherited ? [...lineageOf(outline, node).slice(1), { name: 'the tree', own: outline.own }] : []
  const giver = above.find(({ own }) => [own[key] ?? []].flat().length > 0)
  const hasDefault = !(node && key.startsWith('limits.'))
  return {
    key,
    help: helpOn(node?.kind ?? 'tree', key),
    field: `${node?.name ?? ''}\n${key}\n`,
    own: (node ?? outline).own[key],
    fallback: giver?.own[key] ?? (hasDefault ? definition.default : undefined),
    inheritedFrom: giver?.name,
    change(value) {
      if (value === undefined) return { type: 'unset', node: node?.name, key }
      // TypeScript cannot see that a generic key and its value are one case of the union.
      return { type: 'set', node: node?.name, key, value } as TreeEdit
    },
  }
}

/** What has been typed for a setting and refused, each as a sentence that says where. */
export function refusedSettings({ outline, typed }: Pick<DocumentState, 'outline' | 'typed'>): string[] {
  return [...typed].flatMap(([field, { problem }]) => {
    const [node] = field.split('\n')
    return problem && (!node || findNode(outline, node)) ? `On ${node || 'the tree'}: ${problem}` : []
  })
}
