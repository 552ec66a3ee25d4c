'use client'

import { useId, useMemo } from 'react'
import { ESCALATE, NONE, spellRoute, supervisorsOf } from '@/server/core/evals/route'
import { indexNodes, type Tree } from '@/server/core/tree/tree'
import { cn } from '../../ui/cn'
import { VirtualRows } from '../virtual-rows'
import { CaseRow, type CaseRowProps, COLUMNS } from './case-row'

type Row = Pick<CaseRowProps, 'value' | 'number' | 'problem'>

interface CaseGridProps extends Pick<CaseRowProps, 'onEdit' | 'onRemove' | 'onFocused'> {
  rows: Row[]
  tree?: Tree
  /** A case is being added. It gets the focus when it arrives, with an id above this one. */
  focusAfter?: number
}

export function CaseGrid({ rows, tree, focusAfter, ...handlers }: CaseGridProps) {
  const routeList = useId()
  const routes = useMemo(() => routesIn(tree).map((route) => <option key={route} value={route} />), [tree])
  const isNew = (row?: Row) => focusAfter !== undefined && (row?.value.id ?? 0) > focusAfter

  return (
    <>
      <div
        aria-hidden
        className={cn(
          COLUMNS,
          'h-8 shrink-0 items-center border-y bg-canvas font-medium text-muted text-xs max-md:hidden',
        )}
      >
        <span className="text-right">#</span>
        <span className="px-2">Request</span>
        <span className="px-2">Expected route</span>
      </div>
      <VirtualRows
        label="Cases"
        rows={rows}
        rowHeight={37}
        keyOf={({ value }) => value.id}
        showsLast={isNew(rows.at(-1))}
        className="min-h-0 flex-1 max-md:border-t"
        rowClassName="border-b"
        empty={<p className="p-8 text-center text-muted">No case matches. Change the search or the filter.</p>}
      >
        {(row) => <CaseRow {...row} {...handlers} routeList={routeList} takesFocus={isNew(row)} />}
      </VirtualRows>
      <datalist id={routeList}>{routes}</datalist>
    </>
  )
}

/** The way to each agent, to be offered as a route is typed. */
function routesIn(tree: Tree | undefined): string[] {
  if (!tree) return []
  const nodes = indexNodes(tree)
  const agents = tree.nodes.filter(({ kind, parent }) => kind === 'agent' && parent !== undefined)
  return [...new Set([...agents.map(({ name }) => spellRoute([...supervisorsOf(nodes, name), name])), ESCALATE, NONE])]
}
