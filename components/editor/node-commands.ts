import {
  ArrowLeft,
  ArrowRight,
  ChevronsDownUp,
  ChevronsUpDown,
  ClipboardPaste,
  Copy,
  CopyPlus,
  CornerDownRight,
  FileCode,
  FlaskConical,
  Group,
  Pencil,
  Replace,
  Scissors,
  Trash2,
  Zap,
} from 'lucide-react'
import type { Command } from '../shell/commands'
import { copyFromMenu, pasteFromMenu } from './clipboard'
import { hasChildren, setCollapsed } from './collapsing'
import { selectedNode, useDocument, useEditor, useLock, useView } from './editor'
import { duplicate, edit, openDialog, remove, shift, showLine, wrap } from './gestures'

/** `alsoBy` is a shortcut to show that is bound elsewhere, such as the browser's own Copy. */
export type NodeCommand = Command & { alsoBy?: string; onlyLooks?: boolean }

/** What can be done to the selection: for the keyboard, the command palette and the inspector alike. */
export function useNodeCommands(): NodeCommand[] {
  const editor = useEditor()
  const selected = useDocument((state) => state.selected)
  const node = useDocument(selectedNode)
  const isCollapsed = useView(({ collapsed }) => node !== undefined && collapsed.has(node.name))

  const lock = useLock()

  const name = node?.name ?? ''
  const { setState } = editor.view
  const kind = node?.kind === 'supervisor' ? 'agent' : 'supervisor'
  const ifOne = (...commands: NodeCommand[]) => (selected.length <= 1 ? commands : [])
  const collapse: NodeCommand = {
    title: isCollapsed ? 'Expand' : 'Collapse',
    icon: isCollapsed ? ChevronsUpDown : ChevronsDownUp,
    shortcut: '.',
    onlyLooks: true,
    run: () => setCollapsed(editor, selected, !isCollapsed),
  }
  const commands: NodeCommand[] = [
    ...ifOne(
      { title: 'Try it alone…', icon: FlaskConical, shortcut: 'r', run: () => openDialog(editor, 'try') },
      {
        title: 'What if this crashes?',
        icon: Zap,
        alsoBy: 'c',
        onlyLooks: true,
        run: () => setState({ showsCrash: true }),
      },
      { title: 'Rename', icon: Pencil, shortcut: 'f2', run: () => setState({ renaming: name }) },
    ),
    { title: 'Wrap in a new supervisor', icon: Group, shortcut: 'w', run: () => wrap(editor) },
    {
      title: 'Move to another supervisor…',
      icon: CornerDownRight,
      shortcut: 'm',
      run: () => openDialog(editor, 'move'),
    },
    { title: 'Start earlier', icon: ArrowLeft, shortcut: ['[', 'mod+arrowleft'], run: () => shift(editor, -1) },
    { title: 'Start later', icon: ArrowRight, shortcut: [']', 'mod+arrowright'], run: () => shift(editor, 1) },
    ...(!node || hasChildren(node) ? [collapse] : []),
    { title: 'Duplicate', icon: CopyPlus, shortcut: 'mod+d', run: () => duplicate(editor) },
    {
      title: 'Copy as YAML',
      icon: Copy,
      alsoBy: 'mod+c',
      onlyLooks: true,
      run: () => void copyFromMenu(editor, 'copy'),
    },
    { title: 'Cut', icon: Scissors, alsoBy: 'mod+x', run: () => void copyFromMenu(editor, 'cut') },
    ...ifOne(
      { title: 'Paste here', icon: ClipboardPaste, alsoBy: 'mod+v', run: () => void pasteFromMenu(editor) },
      {
        title: kind === 'agent' ? 'Make it an agent' : 'Make it a supervisor',
        icon: Replace,
        run: () => edit(editor, [{ type: 'change-kind', node: name, kind }]),
      },
      { title: 'Show in the YAML', icon: FileCode, onlyLooks: true, run: () => node && showLine(editor, node) },
    ),
    { title: 'Delete', icon: Trash2, shortcut: ['delete', 'backspace'], run: () => remove(editor) },
  ]
  const offered = lock ? commands.filter(({ onlyLooks }) => onlyLooks) : commands
  // With nothing selected they are still listed among the shortcuts.
  return offered.map((command) => ({ ...command, disabled: !node }))
}
