import { findNode } from '@/server/core/tree/edit/outline-index'
import type { OutlineNode } from '@/server/core/tree/outline'
import { CardFrame, KIND_ICONS } from '../../canvas/card-frame'
import type { Size } from '../../canvas/layout'
import { ACTIVITIES, ActivityLabel } from '../../runs/activity-label'
import { cn } from '../../ui/cn'
import type { Tone } from '../../ui/tone'
import { AdviceMark } from '../advice/advice-mark'
import { FATES, FateLabel } from '../crash/fate-label'
import type { DragState } from '../drag/drag'
import { useDocument, useDrag, useEditor, useLock, useView } from '../editor'
import { draggedWith, focusCanvas } from '../gestures'
import { ProblemMark } from '../problem-mark'
import { CardFacts } from './card-facts'
import { CardHandles } from './card-handles'

export const CARD_SIZE: Size = { width: 184, height: 76 }

const IN_DRAG = {
  ghost: 'border-accent border-dashed bg-accent/8 shadow-none in-[.selected]:outline-0',
  target: 'border-accent ring-3 ring-accent/20',
  refusing: 'border-failed ring-3 ring-failed/20',
}

const LIT: Partial<Record<Tone, string>> = {
  running: 'border-running ring-3 ring-running/15',
  waiting: 'border-waiting ring-3 ring-waiting/15',
  failed: 'border-failed ring-3 ring-failed/15',
  succeeded: 'border-succeeded/60',
}

function partInDrag({ subject, drop, preview }: DragState, name: string): keyof typeof IN_DRAG | undefined {
  if (preview?.ghosts.has(name)) return 'ghost'
  if (!drop) return undefined
  const isAimedAt = drop.placing[0].parent === name || (subject?.type === 'handle' && drop.names.includes(name))
  return isAimedAt ? (drop.refusal ? 'refusing' : 'target') : undefined
}

export function NodeCard({ name }: { name: string }) {
  const editor = useEditor()
  const stranger = useDrag(({ preview }) => preview?.strangers.get(name))
  const node = useDocument(({ outline }) => findNode(outline, name)) ?? stranger
  const isChecker = useDocument(({ outline }) => outline.checkers.includes(name))
  const part = useDrag((state) => partInDrag(state, name))
  const newKind = useDrag(({ subject }) => (!node && subject?.type === 'new' ? subject.kind : undefined))
  const fate = useView(({ fates }) => fates && (fates.get(name) ?? 'untouched'))
  const activity = useView(({ fates, activities }) => (fates ? undefined : activities?.get(name)))
  const lock = useLock()
  const kind = node?.kind ?? newKind
  if (!kind) return null

  const Icon = KIND_ICONS[kind]
  const tone = fate ? FATES[fate].tone : activity && ACTIVITIES[activity].tone
  return (
    <div className="group/card nopan relative size-full touch-none">
      <CardFrame
        className={cn(
          'cursor-grab gap-0 hover:border-muted',
          lock && 'cursor-pointer',
          tone && LIT[tone],
          fate === 'untouched' && 'border-line bg-canvas shadow-none',
          part && IN_DRAG[part],
        )}
        onPointerDown={(event) => {
          // This can finish a rename, of this very card too.
          focusCanvas(editor)
          if (lock || !findNode(editor.document.state.outline, name)) return
          editor.drag.press(event, { type: 'nodes', names: draggedWith(editor, name) })
        }}
        onDoubleClick={() => editor.view.setState({ renaming: name })}
      >
        <div className="flex items-center gap-2">
          <Icon aria-hidden className={kind === 'supervisor' ? 'text-accent' : 'text-muted'} />
          <span title={name} className="grow truncate font-semibold">
            {node ? name : `New ${kind}`}
          </span>
          <AdviceMark node={name} />
          <ProblemMark node={name} />
        </div>
        {node && (
          <>
            <p className="truncate text-muted text-xs">{howItWorks(node, isChecker)}</p>
            {fate || activity ? (
              <p className="mt-auto flex">
                {fate ? <FateLabel fate={fate} /> : activity && <ActivityLabel activity={activity} />}
              </p>
            ) : (
              <CardFacts node={node} />
            )}
          </>
        )}
      </CardFrame>
      {node && part !== 'ghost' && <CardHandles node={node} />}
    </div>
  )
}

export function howItWorks(node: OutlineNode, isChecker = false): string {
  if (isChecker) return `checker · ${howItWorks(node)}`
  if (node.kind === 'supervisor') return `${node.mode} · ${node.strategy}`
  if (node.remote !== undefined) return `remote: ${node.remote}`
  const [first = 'default model', ...others] = node.models
  return others.length > 0 ? `${first} +${others.length}` : first
}
