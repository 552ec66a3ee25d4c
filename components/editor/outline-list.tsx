import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronRight, Search, SlidersHorizontal } from 'lucide-react'
import { type MouseEvent, memo, useEffect, useMemo, useRef } from 'react'
import { lineageOf } from '@/server/core/tree/edit/outline-index'
import { KIND_ICONS } from '../canvas/card-frame'
import { IconButton } from '../ui/button'
import { cn } from '../ui/cn'
import { hasChildren, setCollapsed, shownNodes } from './collapsing'
import { selectedNode, useDocument, useEditor, useView } from './editor'
import { draggedWith, focusCanvas, reveal, toggleSelected } from './gestures'
import type { NodeKind } from './placing'
import { ProblemMark } from './problem-mark'

const ROW_HEIGHT = 26
const INDENT = 12
const DEEP_INDENT = 4
const ROW =
  'flex select-none items-center gap-1.5 rounded-md pr-1.5 text-left text-xs -outline-offset-2 hover:bg-subtle aria-[current]:bg-accent/10 aria-[current]:text-accent'

/** Every node as a row: the quick way across a tree that is wider than the canvas. */
export function OutlineList() {
  const editor = useEditor()
  const outline = useDocument((state) => state.outline)
  const selected = useDocument(selectedNode)
  const collapsed = useView((state) => state.collapsed)
  const scroller = useRef<HTMLDivElement>(null)
  const nodes = useMemo(() => shownNodes(outline, collapsed), [outline, collapsed])
  const rows = useVirtualizer({
    count: nodes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  })
  const selectedIndex = useMemo(() => (selected ? nodes.indexOf(selected) : -1), [nodes, selected])
  useEffect(() => {
    if (selectedIndex >= 0) rows.scrollToIndex(selectedIndex)
  }, [rows, selectedIndex])

  return (
    <nav aria-label="Outline" className="flex min-h-0 grow flex-col">
      <div className="mx-1.5 mt-2 flex shrink-0 items-center gap-0.5">
        <button
          type="button"
          aria-current={!selected || undefined}
          onClick={() => reveal(editor, undefined)}
          style={{ height: ROW_HEIGHT }}
          className={cn(ROW, 'grow pl-1.5 font-medium')}
        >
          <SlidersHorizontal aria-hidden className="size-3 text-muted" />
          The whole tree
        </button>
        <IconButton
          size="sm"
          icon={Search}
          label="Find a node"
          shortcut="/"
          onClick={() => editor.view.setState({ dialog: 'find' })}
        />
      </div>
      <div ref={scroller} className="min-h-0 grow overflow-y-auto px-1.5 pb-2">
        <div className="relative" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }, position) => {
            const node = nodes[index]
            return (
              node && (
                <Row
                  key={node.name}
                  name={node.name}
                  kind={node.kind}
                  top={start}
                  depth={lineageOf(outline, node).length - 1}
                  isCollapsed={hasChildren(node) ? collapsed.has(node.name) : undefined}
                  isTabStop={position === 0}
                />
              )
            )
          })}
        </div>
      </div>
    </nav>
  )
}

interface RowProps {
  name: string
  kind: NodeKind
  top: number
  depth: number
  /** Absent for a node with no children. */
  isCollapsed?: boolean
  /** The list is one stop for Tab. The canvas is where the arrow keys walk the tree. */
  isTabStop: boolean
}

const Row = memo(function Row({ name, kind, top, depth, isCollapsed, isTabStop }: RowProps) {
  const editor = useEditor()
  const isSelected = useDocument(({ selected }) => selected.includes(name))
  const Icon = KIND_ICONS[kind]
  // Deep rows step in by less, which leaves room for their names.
  const indent = Math.min(depth * INDENT, 3 * INDENT + (depth - 3) * DEEP_INDENT)
  function select({ shiftKey, ctrlKey, metaKey }: MouseEvent) {
    if (shiftKey || ctrlKey || metaKey) toggleSelected(editor, name)
    else editor.document.select([name])
    focusCanvas(editor)
  }
  return (
    <div style={{ top, height: ROW_HEIGHT }} className="absolute w-full">
      <button
        type="button"
        tabIndex={isTabStop ? 0 : -1}
        aria-current={isSelected || undefined}
        onClick={select}
        onPointerDown={(event) => editor.drag.press(event, { type: 'nodes', names: draggedWith(editor, name) })}
        style={{ paddingLeft: indent + 20 }}
        className={cn(ROW, 'size-full')}
      >
        <Icon aria-hidden className="size-3 text-muted" />
        <span title={name} className="grow truncate">
          {name}
        </span>
        <ProblemMark node={name} />
      </button>
      {isCollapsed !== undefined && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Children of ${name}`}
          aria-expanded={!isCollapsed}
          onClick={() => setCollapsed(editor, [name], !isCollapsed)}
          style={{ left: indent }}
          className="absolute top-0 grid h-full w-5 place-items-center text-muted hover:text-ink"
        >
          <ChevronRight aria-hidden className={cn('size-3 transition-transform', !isCollapsed && 'rotate-90')} />
        </button>
      )}
    </div>
  )
})
