import type { ReactNode } from 'react'
import { VirtualRows } from '../virtual-rows'

/** A report's long list, as a card. */
export function VirtualList<Row>(props: { label: string; rows: readonly Row[]; children(row: Row): ReactNode }) {
  return (
    <VirtualRows
      {...props}
      rowHeight={56}
      className="max-h-[70dvh] rounded-lg border bg-surface shadow-card"
      rowClassName="not-first:border-t"
    />
  )
}
