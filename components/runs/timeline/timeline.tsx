'use client'

import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, useEffect, useEffectEvent, useId, useRef } from 'react'
import type { Brief } from '@/server/core/run/state'
import { causeOf } from '@/server/core/views/cause'
import { replayScale } from '@/server/core/views/replay'
import { layOutTimeline } from '@/server/core/views/timeline'
import { useCommands } from '../../shell/commands'
import { cn } from '../../ui/cn'
import { TextButton } from '../../ui/text-button'
import { useRun, useRunContext } from '../use-run'
import { useRunClock } from '../use-run-clock'
import { useSelection } from '../use-selection'
import { Axis, Grid } from './axis'
import { Links } from './links'
import { RowNote } from './row-note'
import { ROW_HEIGHT, TimelineRow } from './timeline-row'
import { Toolbar } from './toolbar'
import { type Filter, useFilter } from './use-filter'
import { useRows } from './use-rows'

const AXIS_HEIGHT = 32
const PADDING = 4

export function Timeline() {
  const view = useRun()
  const filter = useFilter(view)
  const hasNotes = filter.matches !== undefined || filter.show === 'problems'
  return (
    <section
      aria-label="Timeline"
      className={cn('@container flex size-full min-h-0 flex-col', hasNotes && '[--names:80%]')}
    >
      <Toolbar filter={filter} problems={view.problems.size} />
      <Handoffs filter={filter} />
    </section>
  )
}

function Handoffs({ filter }: { filter: Filter }) {
  const { view, whole } = useRunContext()
  const { state } = view
  const now = useRunClock()
  const { brief: selected, node, selectBrief } = useSelection()
  const filterKey = `${filter.show} ${filter.search}`
  const { rows, places, toggle, unfoldTo } = useRows(state, filter.only, filterKey)
  const cause = selected === null && node === null ? causeOf(view) : undefined
  const isReplay = view !== whole.view
  const layout = layOutTimeline(view, now, isReplay ? replayScale(whole.view) : undefined)

  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: PADDING,
    paddingEnd: PADDING,
    scrollMargin: AXIS_HEIGHT,
    scrollPaddingStart: AXIS_HEIGHT,
    overscan: 6,
  })
  const inView = list.getVirtualItems().flatMap((item) => rows[item.index] ?? [])
  const index = places.get(selected ?? 0) ?? -1
  const topOf = (brief: Brief) => {
    const place = places.get(brief.id)
    return place === undefined ? undefined : PADDING + place * ROW_HEIGHT
  }

  const focus = selected ?? filter.origin ?? cause?.id ?? 0
  const hasRow = places.has(focus)
  const unfold = useEffectEvent(unfoldTo)
  const scroll = useEffectEvent((brief: number) => list.scrollToIndex(places.get(brief) ?? 0))
  useEffect(() => unfold(focus), [focus])
  // biome-ignore lint/correctness/useExhaustiveDependencies: another filter moves the row
  useEffect(() => {
    if (hasRow) scroll(focus)
  }, [focus, hasRow, filterKey])

  function selectRow(place: number) {
    const row = rows[Math.max(0, place)]
    if (row) selectBrief(row.brief.id)
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[index]
    const keys: Record<string, () => void> = {
      ArrowDown: () => selectRow(index + 1),
      ArrowUp: () => selectRow(index - 1),
      Home: () => selectRow(0),
      End: () => selectRow(rows.length - 1),
      ArrowRight: () => (row?.expanded === false ? toggle(row.brief.id) : selectRow(index + 1)),
      ArrowLeft: () => (row?.expanded ? toggle(row.brief.id) : row?.brief.parent && selectBrief(row.brief.parent.id)),
    }
    const act = event.altKey || event.metaKey ? undefined : keys[event.key]
    if (act) event.preventDefault()
    act?.()
  }

  useCommands('Run', [
    { title: 'Next handoff', shortcut: 'j', unlisted: true, run: () => selectRow(index + 1) },
    { title: 'Previous handoff', shortcut: 'k', unlisted: true, run: () => selectRow(index - 1) },
  ])

  return (
    <div ref={scroller} className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="sticky top-0 z-10 bg-surface">
        <Axis layout={layout} handoffs={state.briefs.size} shown={filter.only?.size} />
      </div>
      {rows.length === 0 ? (
        <NoRows filter={filter} />
      ) : (
        <div
          role="tree"
          aria-label="Handoffs"
          aria-activedescendant={inView.some(({ brief }) => brief.id === selected) ? `${id}-${selected}` : undefined}
          tabIndex={0}
          onKeyDown={onKeyDown}
          style={{ minHeight: list.getTotalSize() }}
          className="relative grow -outline-offset-2 has-aria-selected:outline-none"
        >
          <Grid layout={layout} hasPlayhead={isReplay} />
          <Links view={view} layout={layout} inView={inView} topOf={topOf} selected={selected} />
          {inView.map((row) => {
            const { brief } = row
            return (
              <TimelineRow
                key={brief.id}
                id={`${id}-${brief.id}`}
                state={state}
                row={row}
                track={layout.trackOf(brief)}
                now={now}
                top={topOf(brief)}
                selected={brief.id === selected}
                highlighted={brief.node.name === node}
                isCause={brief === cause}
                onSelect={() => selectBrief(brief.id)}
                onToggle={() => toggle(brief.id)}
              >
                <RowNote view={view} brief={brief} filter={filter} />
              </TimelineRow>
            )
          })}
        </div>
      )}
    </div>
  )
}

function NoRows({ filter: { search, show, set } }: { filter: Filter }) {
  const among = { all: '', problems: ' with a problem', critical: ' on the critical path' }[show]
  return (
    <p role="status" className="wrap-anywhere m-auto p-4 text-center text-muted">
      {search.trim() ? `No handoff${among} has “${search.trim()}”.` : 'Nothing has gone wrong in this run.'}{' '}
      <TextButton onClick={() => set(null)}>Show all handoffs</TextButton>
    </p>
  )
}
