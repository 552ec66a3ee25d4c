'use client'

import { type ReactNode, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { formatCount } from '@/server/core/format'
import { cn } from './cn'
import { TextButton } from './text-button'

const STEP = 100

interface CappedListProps<Item> {
  items: readonly Item[]
  /** How many to show until the reader asks for more. */
  first?: number
  /** How many at the end always show, for a list whose end is its news or is where one adds to it. */
  last?: number
  /** The place of an item that needs the reader. The list opens as far as that, from the nearer end, and stays so. */
  reveal?: number
  'aria-label'?: string
  className?: string
  children(item: Item, index: number): ReactNode
  keyOf: (item: NoInfer<Item>, index: number) => number | string
}

/** A list that costs the same however long it is. */
export function CappedList<Item>({
  items,
  first = 12,
  last = 0,
  reveal = -1,
  className,
  children,
  keyOf,
  ...props
}: CappedListProps<Item>) {
  const [shown, setShown] = useState(first)
  const [shownAtEnd, setShownAtEnd] = useState(last)
  const hidden = Math.max(0, items.length - shown - shownAtEnd)
  if (reveal >= shown && reveal < shown + hidden) {
    if (reveal < shown + hidden / 2) setShown(reveal + 1)
    else setShownAtEnd(items.length - reveal)
  }

  const list = useRef<HTMLUListElement>(null)
  // The button goes, or moves past the new rows, so the keyboard goes on from the first of them.
  function showMore() {
    flushSync(() => setShown(shown + STEP))
    const row = list.current?.children[shown] as HTMLElement
    row.tabIndex = -1
    row.focus({ preventScroll: true })
  }

  const rows = (from: number, to?: number) =>
    items.slice(from, to).map((item, offset) => (
      <li key={keyOf(item, from + offset)} className="group/item min-w-0 -outline-offset-2">
        {children(item, from + offset)}
      </li>
    ))
  const more = hidden > 0 && (
    <li key="the hidden ones" className={cn('col-span-full', last > 0 && 'py-2.5 text-center')}>
      <TextButton className="text-xs" onClick={showMore}>
        Show more ({last > 0 ? formatCount(hidden, 'in between', 'in between') : formatCount(hidden, 'left', 'left')})
      </TextButton>
    </li>
  )
  // One array, so that a row keeps its state as it passes from the end to the start.
  return (
    <ul {...props} ref={list} className={cn('flex min-w-0 flex-col', className)}>
      {[...rows(0, shown), more, ...rows(shown + hidden)]}
    </ul>
  )
}

export const byId = ({ id }: { id: number }) => id
export const byPlace = (_item: unknown, index: number) => index
