'use client'

import { type PointerEvent, useCallback, useMemo, useState } from 'react'
import { type Activity, nodeStatus } from '@/server/core/views/activity'
import { tallyOf } from '@/server/core/views/run-view'
import { forestOf, layOut } from '../../canvas/layout'
import { TreeCanvas } from '../../canvas/tree-canvas'
import { useWhyNot } from '../../ui/permissions'
import { ACTIVITIES } from '../activity-label'
import { useIsReplay, useRunSummary, useRunView } from '../use-run'
import { useSelection } from '../use-selection'
import { CrashBanner } from './crash-banner'
import { CrashButton } from './crash-button'
import { CARD_SIZE, NodeCard } from './node-card'

const EDGES: Record<string, string> = {
  running: 'lit [--xy-edge-stroke:var(--color-running)]',
  waiting: 'lit [--xy-edge-stroke:var(--color-waiting)]',
}

const edgeFor = (activity: Activity) => EDGES[ACTIVITIES[activity].tone]

export function LiveTree() {
  const canCrash = !useWhyNot()('build')
  const { brief, node, selectOnTree } = useSelection()
  const view = useRunView()
  const isReplay = useIsReplay()
  const { tree, selected, isLive } = useRunSummary(({ state }) => {
    const selected = brief === null ? state.nodes.get(node ?? '')?.name : state.briefs.get(brief)?.node.name
    return { tree: state.start.setup.tree, selected, isLive: !state.end && !isReplay }
  })
  const layout = useMemo(() => layOut(forestOf(tree.nodes), CARD_SIZE), [tree])
  const edges = useRunSummary((view) => {
    const busy = new Set(Array.from(view.state.unsettled, (each) => each.node.name))
    return new Map(Array.from(busy, (name) => [name, edgeFor(nodeStatus(view, name).activity)]))
  })
  const edgeClassName = useCallback((child: string) => edges.get(child), [edges])

  const [hovered, setHovered] = useState<string>()
  const crashable = new Set(isLive ? [selected ?? [], hovered ?? []].flat() : [])

  function onPointerOver({ target }: PointerEvent) {
    setHovered((target as Element).closest<HTMLElement>('.react-flow__node, .react-flow__node-toolbar')?.dataset.id)
  }

  function select(name: string | undefined) {
    const [only, another] = name === undefined ? [] : tallyOf(view, name).briefs
    selectOnTree(only && !another ? { brief: only.id } : { node: name })
  }

  return (
    <section aria-label="Live tree" className="flex size-full flex-col">
      {/* Siblings' edges overlap, and the lit ones must be on top. */}
      <div
        onPointerOver={onPointerOver}
        onPointerLeave={() => setHovered(undefined)}
        className="relative min-h-0 flex-1 [&_svg:has(>.lit)]:z-1!"
      >
        <TreeCanvas
          label="The tree’s nodes"
          layout={layout}
          Card={NodeCard}
          selected={selected}
          onSelect={select}
          edgeClassName={edgeClassName}
        >
          {Array.from(crashable, (name) => (
            <CrashButton key={name} node={name} />
          ))}
        </TreeCanvas>
        {isLive && selected === undefined && (
          <p className="pointer-events-none absolute top-2.5 left-4 rounded-sm bg-canvas text-muted text-xs">
            Select a node to follow it.{canCrash && ' Point at one to crash it.'}
          </p>
        )}
      </div>
      <CrashBanner />
    </section>
  )
}
