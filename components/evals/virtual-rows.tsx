'use client'

import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useEffect, useRef } from 'react'
import { cn } from '../ui/cn'

interface VirtualRowsProps<Row> {
  label: string
  rows: readonly Row[]
  /** A first guess, in pixels. Each row is measured once it is drawn. */
  rowHeight: number
  keyOf?(row: Row): number
  /** Scrolls to the last row when this becomes true. */
  showsLast?: boolean
  className: string
  rowClassName: string
  /** Shown if there are no rows. */
  empty?: ReactNode
  children(row: Row): ReactNode
}

/** A box that scrolls, and draws only the rows in view. */
export function VirtualRows<Row>(props: VirtualRowsProps<Row>) {
  const { label, rows, rowHeight, keyOf, showsLast, className, rowClassName, empty, children } = props
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  })
  useEffect(() => {
    if (showsLast) list.scrollToIndex(list.options.count - 1)
  }, [showsLast, list])

  return (
    <div ref={scroller} className={cn('overflow-y-auto', className)}>
      {rows.length === 0 && empty}
      <ul aria-label={label} className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index] as Row
          return (
            <li
              key={keyOf?.(row) ?? index}
              ref={list.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              className={cn('absolute inset-x-0', rowClassName)}
              style={{ top: start }}
            >
              {children(row)}
            </li>
          )
        })}
      </ul>
    </div>
  )
}
