import {
  Activity,
  ChevronsDownUp,
  ChevronsUpDown,
  Download,
  Ellipsis,
  FileCode,
  History,
  LibraryBig,
  Play,
  Redo2,
  Search,
  Undo2,
  Zap,
} from 'lucide-react'
import { useRouter } from 'next/navigation'
import { KIND_ICONS } from '../canvas/card-frame'
import { type Command, useCommands } from '../shell/commands'
import { PageHeader } from '../shell/page-header'
import { Button, IconButton } from '../ui/button'
import { ChoiceMenu } from './choice-menu'
import { collapseAll, shownNodes } from './collapsing'
import { namesOf, useDocument, useEditor, useView, type ViewState } from './editor'
import { exportCommands } from './export/export-commands'
import { add, focusCanvas, openDialog } from './gestures'
import { useNodeCommands } from './node-commands'
import { SaveStatus } from './saving/save-status'

const WORD = 'max-lg:sr-only'

export function Toolbar() {
  const editor = useEditor()
  const { document, view, autosave } = editor
  const name = useDocument(({ outline }) => outline.name)
  const canUndo = useDocument(({ past, isTyping }) => isTyping || past.length > 0)
  const canRedo = useDocument(({ future }) => future.length > 0)
  const showsYaml = useView((state) => state.showsYaml)
  const showsCrash = useView((state) => state.showsCrash)
  const router = useRouter()

  const undo = () => document.undo()
  const redo = () => document.redo()
  const toggleYaml = () => view.setState({ showsYaml: !showsYaml })
  const toggleCrash = () => view.setState({ showsCrash: !showsCrash })
  const open = (dialog: ViewState['dialog']) => () => openDialog(editor, dialog)
  const run = open('run')
  function selectAll() {
    document.select(namesOf(shownNodes(document.state.outline, view.getState().collapsed)).reverse())
    focusCanvas(editor)
  }

  const exports = exportCommands(editor)
  const more: Command[] = [
    { title: 'Find a node…', icon: Search, shortcut: '/', run: open('find') },
    { title: 'Insert a tree or template…', icon: LibraryBig, needs: 'build', shortcut: 'i', run: open('library') },
    { title: 'Expand all', icon: ChevronsUpDown, shortcut: '>', run: () => collapseAll(editor, false) },
    { title: 'Collapse all', icon: ChevronsDownUp, shortcut: '<', run: () => collapseAll(editor, true) },
    { title: 'History…', icon: History, shortcut: 'h', run: open('history') },
    { title: 'Past runs', icon: Activity, run: () => router.push(`/runs?tree=${editor.treeId}`) },
  ]
  useCommands('Tree', [
    { title: 'Run…', icon: Play, needs: 'build', shortcut: 'mod+enter', whileTyping: true, run },
    { title: 'Add agent', icon: KIND_ICONS.agent, needs: 'build', shortcut: 'a', run: () => add(editor, 'agent') },
    {
      title: 'Add supervisor',
      icon: KIND_ICONS.supervisor,
      needs: 'build',
      shortcut: 's',
      run: () => add(editor, 'supervisor'),
    },
    { title: 'Undo', icon: Undo2, needs: 'build', shortcut: 'mod+z', whileTyping: true, run: undo },
    { title: 'Redo', icon: Redo2, needs: 'build', shortcut: ['mod+shift+z', 'mod+y'], whileTyping: true, run: redo },
    { title: 'Show or hide the YAML', icon: FileCode, shortcut: 'y', run: toggleYaml },
    { title: 'Show or hide the crash preview', icon: Zap, shortcut: 'c', run: toggleCrash },
    ...more,
    ...exports,
    { title: 'Save now', shortcut: 'mod+s', whileTyping: true, unlisted: true, run: () => void autosave.save() },
    { title: 'Select a neighbour, on the canvas', shortcut: 'arrowleft arrowright arrowup arrowdown', unlisted: true },
    { title: 'Select a neighbour too', shortcut: 'shift+arrowright', unlisted: true },
    { title: 'Select all', shortcut: 'mod+a', run: selectAll },
    { title: 'Copy nodes', needs: 'build', shortcut: 'mod+c', unlisted: true },
    { title: 'Cut nodes', needs: 'build', shortcut: 'mod+x', unlisted: true },
    { title: 'Paste nodes', needs: 'build', shortcut: 'mod+v', unlisted: true },
    { title: 'Select the tree itself', shortcut: 'escape', unlisted: true },
  ])

  return (
    <PageHeader title={name} parent={{ label: 'Trees', href: '/trees' }} details={<SaveStatus />}>
      <NodeShortcuts />
      <IconButton
        icon={Undo2}
        needs="build"
        label="Undo"
        shortcut="mod+z"
        disabledReason={!canUndo && 'Nothing to undo'}
        onClick={undo}
      />
      <IconButton
        icon={Redo2}
        needs="build"
        label="Redo"
        shortcut="mod+shift+z"
        disabledReason={!canRedo && 'Nothing to redo'}
        onClick={redo}
      />
      <Button
        variant="ghost"
        icon={FileCode}
        aria-pressed={showsYaml}
        tooltip="The tree as text"
        shortcut="y"
        onClick={toggleYaml}
      >
        <span className={WORD}>YAML</span>
      </Button>
      <Button
        variant="ghost"
        icon={Zap}
        aria-pressed={showsCrash}
        tooltip="See who would restart if a node crashed"
        shortcut="c"
        onClick={toggleCrash}
      >
        <span className={WORD}>Crashes</span>
      </Button>
      <Button
        variant="ghost"
        icon={History}
        tooltip="Compare and restore revisions"
        shortcut="h"
        onClick={open('history')}
      >
        <span className={WORD}>History</span>
      </Button>
      <ChoiceMenu
        choices={exports}
        trigger={
          <Button variant="ghost" icon={Download}>
            <span className={WORD}>Export</span>
          </Button>
        }
      />
      <ChoiceMenu
        choices={more}
        trigger={<Button variant="ghost" icon={Ellipsis} aria-label="More" className="w-7 px-0" />}
      />
      <Button variant="primary" icon={Play} needs="build" tooltip="Run this tree" shortcut="mod+enter" onClick={run}>
        Run
      </Button>
    </PageHeader>
  )
}

function NodeShortcuts() {
  useCommands('Selection', useNodeCommands())
  return null
}
