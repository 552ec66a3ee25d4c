import { ChevronDown, ChevronUp, Plus } from 'lucide-react'
import { formatCount } from '@/server/core/format'
import { subtreeOf } from '@/server/core/tree/edit/outline-index'
import type { OutlineNode } from '@/server/core/tree/outline'
import { KIND_ICONS } from '../../canvas/card-frame'
import { cn } from '../../ui/cn'
import { ChoiceMenu } from '../choice-menu'
import { hasChildren, setCollapsed } from '../collapsing'
import { useDocument, useEditor, useLock, useView } from '../editor'
import { add } from '../gestures'

const KNOB =
  'absolute top-full left-1/2 mt-4.5 flex h-5 -translate-x-1/2 cursor-pointer items-center justify-center rounded-full border border-line-strong bg-raised text-muted shadow-card transition-colors hover:border-accent hover:bg-accent hover:text-on-accent'

/** The dots from which a line is dragged to another card, and a supervisor's buttons. */
export function CardHandles({ node }: { node: OutlineNode }) {
  const isCollapsed = useView(({ collapsed }) => collapsed.has(node.name)) && hasChildren(node)
  if (useLock()) return isCollapsed ? <Expand node={node} /> : hasChildren(node) && <Collapse name={node.name} />
  return (
    <>
      <Handle name={node.name} seeks="parent" title="Drag to its supervisor" className="-top-2.5" />
      {node.kind === 'supervisor' && (
        <>
          <Handle name={node.name} seeks="child" title="Drag to a child" className="-bottom-2.5" />
          {isCollapsed ? <Expand node={node} /> : <AddChild node={node} />}
          {hasChildren(node) && !isCollapsed && <Collapse name={node.name} />}
        </>
      )}
    </>
  )
}

function Handle({
  name,
  seeks,
  title,
  className,
}: {
  name: string
  seeks: 'parent' | 'child'
  title: string
  className: string
}) {
  const { drag } = useEditor()
  return (
    <span
      title={title}
      onPointerDown={(event) => drag.press(event, { type: 'handle', name, seeks })}
      className={cn(
        'group/handle absolute left-1/2 grid size-5 -translate-x-1/2 cursor-crosshair place-items-center opacity-0 transition-opacity group-hover/card:opacity-100 in-[.selected]:opacity-100',
        className,
      )}
    >
      <span className="size-2.5 rounded-full border-[1.5px] border-accent bg-surface group-hover/handle:bg-accent" />
    </span>
  )
}

function AddChild({ node }: { node: OutlineNode }) {
  const editor = useEditor()
  return (
    <ChoiceMenu
      align="center"
      choices={(['agent', 'supervisor'] as const).map((kind) => ({
        title: `Add ${kind}`,
        icon: KIND_ICONS[kind],
        shortcut: kind[0],
        run: () => add(editor, kind, node),
      }))}
      trigger={
        <button type="button" tabIndex={-1} aria-label={`Add under ${node.name}`} className={cn(KNOB, 'w-5')}>
          <Plus aria-hidden className="size-3" />
        </button>
      }
    />
  )
}

function Collapse({ name }: { name: string }) {
  const editor = useEditor()
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`Collapse ${name}`}
      title="Hide its children"
      onClick={() => setCollapsed(editor, [name], true)}
      className={cn(
        KNOB,
        'ml-6.5 w-5 opacity-0 hover:opacity-100 group-hover/card:opacity-100 in-[.selected]:opacity-100',
      )}
    >
      <ChevronUp aria-hidden className="size-3" />
    </button>
  )
}

function Expand({ node }: { node: OutlineNode }) {
  const editor = useEditor()
  const hidden = formatCount(
    subtreeOf(
      useDocument((state) => state.outline),
      node,
    ).length - 1,
    'node',
  )
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`Expand ${node.name}: ${hidden}`}
      onClick={() => setCollapsed(editor, [node.name], false)}
      className={cn(KNOB, 'mt-2.5 gap-1 whitespace-nowrap px-2 font-medium text-xs')}
    >
      <ChevronDown aria-hidden className="size-3" />
      {hidden}
    </button>
  )
}
