import { type KeyboardEvent, useCallback, useEffect, useMemo } from 'react'
import { TreeCanvas } from '../../canvas/tree-canvas'
import { ACTIVITIES } from '../../runs/activity-label'
import type { Tone } from '../../ui/tone'
import { DropSurface } from '../drag/drop-surface'
import { selectedNode, useDocument, useDrag, useEditor, useLock, useView } from '../editor'
import { extendSelection, toggleSelected } from '../gestures'
import { BoardNotes } from './board-notes'
import { Marquee } from './marquee'
import { NodeCard } from './node-card'
import { RenameBox } from './rename-box'
import { useLayout } from './use-layout'

const GHOST_EDGE = '[--xy-edge-stroke:var(--color-accent)] [stroke-dasharray:5_4]'
const LIT_EDGES: Partial<Record<Tone, string>> = {
  running: 'lit [--xy-edge-stroke:var(--color-running)]',
  waiting: 'lit [--xy-edge-stroke:var(--color-waiting)]',
}

/** The editor's canvas. During a drag it draws the tree as the drop would leave it. */
export function Board() {
  const editor = useEditor()
  const selected = useDocument((state) => selectedNode(state)?.name)
  const selection = useDocument((state) => state.selected)
  const activities = useView((state) => state.activities)
  const isDragging = useDrag((state) => state.subject !== undefined)
  const preview = useDrag((state) => state.preview)

  const lock = useLock()
  const layout = useLayout()
  const edgeClassName = useCallback(
    (child: string) => {
      if (preview?.ghosts.has(child)) return GHOST_EDGE
      // A node that is tried alone has no brief from above.
      const activity = activities?.has(layout.cards.get(child)?.parent ?? '') ? activities.get(child) : undefined
      return activity && LIT_EDGES[ACTIVITIES[activity].tone]
    },
    [preview, activities, layout],
  )
  const names = useMemo(() => new Set(selection), [selection])

  // So that the arrow keys work from the start.
  useEffect(() => editor.canvas.current?.focus({ focusVisible: false }), [editor])

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || event.target !== editor.canvas.current) return
    event.preventDefault()
    editor.view.setState({ renaming: selected })
  }

  return (
    <section aria-label="Canvas" onKeyDown={onKeyDown} className="relative min-h-0 flex-1 [&_svg:has(>.lit)]:z-1!">
      <TreeCanvas
        ref={editor.canvas}
        label="The tree’s nodes"
        layout={preview?.layout ?? layout}
        Card={NodeCard}
        selected={selected}
        onSelect={(name) => editor.document.select(name === undefined ? [] : [name])}
        several={{
          names,
          onToggle: (name) => toggleSelected(editor, name),
          onExtend: (name) => extendSelection(editor, name),
        }}
        minimap
        edgeClassName={edgeClassName}
        holdView={isDragging}
      >
        <DropSurface layout={layout} />
        <Marquee layout={layout} />
        {!lock && <RenameBox layout={layout} />}
      </TreeCanvas>
      {!preview && <BoardNotes />}
    </section>
  )
}
