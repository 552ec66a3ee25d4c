import { GitBranch, Hand, Hourglass, PowerOff } from 'lucide-react'
import { formatCount, formatDuration } from '@/server/core/format'
import type { TimelineLayout } from '@/server/core/views/timeline'
import { cn } from '../../ui/cn'
import { COLUMNS } from './timeline-row'
import { Mark, percent } from './track'

/** The share of the axis that a tick's label needs. */
const LABEL_WIDTH = 0.1

const PAUSES = {
  person: { icon: Hand, words: 'Waited for a person for', look: 'text-waiting' },
  queue: { icon: Hourglass, words: 'Waited for its turn for', look: 'text-muted' },
  fork: { icon: GitBranch, words: 'Forked from the original after', look: 'text-accent' },
  downtime: { icon: PowerOff, words: 'Treeline was down for', look: 'text-muted' },
}

interface AxisProps {
  layout: TimelineLayout
  handoffs: number
  /** How many of them a filter lets through. */
  shown?: number
}

export function Axis({ layout: { ticks, markers, idleCrashes }, handoffs, shown }: AxisProps) {
  const hasRoom = (position: number) =>
    position + LABEL_WIDTH <= 1.02 &&
    markers.every(({ left, width }) => position + LABEL_WIDTH <= left || position >= left + width)
  return (
    <div className={cn(COLUMNS, 'h-8 shrink-0 items-center border-b text-2xs text-muted')}>
      <h2 className="truncate pl-3 font-medium text-ink text-xs">
        {shown !== undefined && `${shown.toLocaleString('en-US')} of `}
        {formatCount(handoffs, 'handoff')}
      </h2>
      <div className="@container relative flex h-full items-center whitespace-nowrap">
        {ticks
          .filter(({ position }) => hasRoom(position))
          .map(({ position, time }) => (
            <span
              key={time}
              aria-hidden
              style={{ left: percent(position) }}
              className="absolute pl-1 @max-3xs:even:hidden @max-[6rem]:hidden"
            >
              {time === 0 ? '0' : formatDuration(time)}
            </span>
          ))}
        {markers.map(({ pause, left, width }) => {
          const { icon: Icon, words, look } = PAUSES[pause.cause]
          const label = `${words} ${formatDuration(pause.to - pause.from)}`
          return (
            <span
              key={pause.from}
              role="img"
              aria-label={label}
              title={label}
              style={{ left: percent(left), width: percent(width) }}
              className={cn('absolute grid h-full place-items-center overflow-hidden', look)}
            >
              <Icon className="size-3" />
            </span>
          )
        })}
        {idleCrashes.map(({ id, node, left }) => (
          <Mark key={id} kind="crash" left={left} label={`${node} crashed, with no brief open`} />
        ))}
      </div>
      <div aria-hidden className="grid grid-cols-[2fr_3fr] text-right @max-2xl:hidden">
        <span>Time</span>
        <span>Cost</span>
      </div>
    </div>
  )
}

/** The lines and bands that continue the axis behind the rows. */
export function Grid({ layout, hasPlayhead }: { layout: TimelineLayout; hasPlayhead: boolean }) {
  const { ticks, markers, present } = layout
  return (
    <div aria-hidden className={cn(COLUMNS, 'absolute inset-0')}>
      <div className="relative col-start-2">
        {ticks.map(({ position, time }) => (
          <span key={time} style={{ left: percent(position) }} className="absolute inset-y-0 border-line/70 border-l" />
        ))}
        {markers.map(({ pause, left, width }) => (
          <span
            key={pause.from}
            style={{ left: percent(left), width: percent(width) }}
            className={cn(
              'absolute inset-y-0 border-current/25 border-x border-dashed bg-current/5',
              PAUSES[pause.cause].look,
            )}
          />
        ))}
        {hasPlayhead && (
          <span style={{ left: percent(present) }} className="absolute inset-y-0 border-accent border-l" />
        )}
      </div>
    </div>
  )
}
