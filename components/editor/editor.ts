'use client'

import { createContext, type RefObject, use } from 'react'
import { type StoreApi, useStore } from 'zustand'
import type { Advice } from '@/server/core/tree/advice'
import { findNode, topsOf } from '@/server/core/tree/edit/outline-index'
import type { OutlineNode } from '@/server/core/tree/outline'
import type { Activity } from '@/server/core/views/activity'
import { useWhyNot } from '../ui/permissions'
import type { Fate } from './crash/foresee'
import type { DocumentState, TreeDocument } from './document/tree-document'
import type { Drag, DragState } from './drag/drag'
import type { Autosave, SaveState } from './saving/autosave'

/** One open tree. Each part has a store of its own, so that a component wakes only for what it shows. */
export interface Editor {
  treeId: string
  document: TreeDocument
  autosave: Autosave
  drag: Drag
  view: StoreApi<ViewState>
  canvas: RefObject<HTMLDivElement | null>
}

export interface ViewState {
  showsYaml: boolean
  /** A place that the YAML pane is asked to go to. */
  goTo?: { line: number; column: number }
  /** The node whose name is being typed on its card. */
  renaming?: string
  dialog?: 'move' | 'find' | 'library' | 'history' | 'run' | 'try'
  /** The supervisors whose children are hidden. */
  collapsed: ReadonlySet<string>
  advice: readonly Advice[]
  /** Whether the canvas shows what a crash of the selected node would do. */
  showsCrash: boolean
  fates?: ReadonlyMap<string, Fate>
  /** The run that lights up the canvas. */
  runId?: string
  activities?: ReadonlyMap<string, Activity>
}

export const EditorContext = createContext<Editor | undefined>(undefined)

export function useEditor(): Editor {
  const editor = use(EditorContext)
  if (!editor) throw new Error('This component must be inside an EditorContext.')
  return editor
}

/** Why this person can only look at the tree, if so. */
export function useLock(): string | undefined {
  return useWhyNot()('build')
}

export function useDocument<T>(pick: (state: DocumentState) => T): T {
  return useStore(useEditor().document.store, pick)
}

export function useSaveState<T>(pick: (state: SaveState) => T): T {
  return useStore(useEditor().autosave.store, pick)
}

export function useDrag<T>(pick: (state: DragState) => T): T {
  return useStore(useEditor().drag.store, pick)
}

export function useView<T>(pick: (state: ViewState) => T): T {
  return useStore(useEditor().view, pick)
}

/** Having no nodes keeps a tree from running, but it is how every tree begins, so it is not shown as a fault. */
export function isOnlyEmpty({ isReadable, outline, problems }: DocumentState): boolean {
  return isReadable && outline.nodes.length === 0 && problems.length === 1
}

/** Of several, the one that was chosen last. */
export function selectedNode({ outline, selected }: DocumentState): OutlineNode | undefined {
  const name = selected.at(-1)
  return name === undefined ? undefined : findNode(outline, name)
}

/** The selected nodes that are not beneath one another, in the order of the tree. Each stands for its whole branch. */
export function selectedBranches({ outline, selected }: DocumentState): OutlineNode[] {
  return topsOf(outline, selected)
}

export function namesOf(nodes: readonly OutlineNode[]): string[] {
  return nodes.map(({ name }) => name)
}

/** A dialog's `open`, and the way to close it. */
export function useDialog(name: ViewState['dialog']): { open: boolean; close(): void } {
  const { view } = useEditor()
  return { open: useView(({ dialog }) => dialog === name), close: () => view.setState({ dialog: undefined }) }
}
