'use client'

import { CircleCheck, CircleSlash, CircleX, X } from 'lucide-react'
import Link from 'next/link'
import { choicesIn } from '@/server/core/evals/confusion'
import type { CaseReport } from '@/server/core/evals/eval'
import { describeCost, formatDuration } from '@/server/core/format'
import { PageSection } from '../../shell/page-body'
import { Button } from '../../ui/button'
import { cn } from '../../ui/cn'
import { SegmentedControl } from '../../ui/segmented-control'
import { RouteText } from './route-text'
import { useCaseFilter } from './use-case-filter'
import { VirtualList } from './virtual-list'

const VERDICTS = {
  missed: { label: 'Missed', icon: CircleX, color: 'text-failed' },
  unscored: { label: 'Not scored', icon: CircleSlash, color: 'text-muted' },
  correct: { label: 'Correct', icon: CircleCheck, color: 'text-succeeded' },
}

export function CaseResults({ results }: { results: CaseReport[] }) {
  const [filter, setFilter] = useCaseFilter()
  const options = (Object.keys(VERDICTS) as CaseReport['verdict'][]).flatMap((value) => {
    const { length } = results.filter(({ verdict }) => verdict === value)
    return length > 0 ? { value, label: `${VERDICTS[value].label} ${length.toLocaleString('en')}` } : []
  })
  const verdict = (options.find(({ value }) => value === filter.verdict) ?? options[0])?.value
  const isInCell = (result: CaseReport) =>
    choicesIn(result).some(
      ({ after, expected, actual }) =>
        expected === filter.expected &&
        actual === filter.actual &&
        after.join('\n') === (filter.after ?? []).join('\n'),
    )
  const shown = results.filter(filter.expected ? isInCell : (result) => result.verdict === verdict)
  return (
    <PageSection title="Cases" description="Choose one to see its trace: each brief, and the reason for it.">
      <div className="mb-2.5 flex">
        {filter.expected ? (
          <Button
            icon={X}
            className="max-w-full"
            tooltip="Show all cases"
            onClick={() => setFilter({ expected: null, actual: null })}
          >
            <span className="truncate">
              Expected {filter.expected}, went to {filter.actual}
            </span>
          </Button>
        ) : (
          <SegmentedControl
            aria-label="Verdict"
            options={options}
            value={verdict}
            onChange={(chosen) => setFilter({ verdict: chosen })}
          />
        )}
      </div>
      <VirtualList key={JSON.stringify([verdict, filter])} label="Results" rows={shown}>
        {(result) => <Result {...result} />}
      </VirtualList>
    </PageSection>
  )
}

function Result({ runId, number, request, verdict, expected, actual, routeIsRight, reason, usage, time }: CaseReport) {
  const wrong = routeIsRight === false ? expected : undefined
  return (
    <Link
      href={`/runs/${runId}`}
      prefetch={false}
      className="flex gap-2.5 px-3 py-2 text-muted text-xs -outline-offset-2 transition-colors hover:bg-canvas"
    >
      <VerdictIcon verdict={verdict} className="mt-0.75" />
      <div className="min-w-0 flex-1">
        <p className="line-clamp-2 text-ink text-sm">{request}</p>
        <p className="flex flex-wrap gap-x-4">
          {wrong && (
            <span>
              Expected <RouteText route={wrong} />
            </span>
          )}
          {expected && verdict !== 'unscored' && (
            <span>
              Got <RouteText route={actual} expected={wrong} />
            </span>
          )}
        </p>
        {reason && <p className="wrap-anywhere line-clamp-2">{reason}</p>}
      </div>
      <p className="shrink-0 text-right text-xs/5 tabular-nums">
        #{number}
        <span className="block text-xs max-sm:hidden">
          {describeCost(usage)} · {formatDuration(time)}
        </span>
      </p>
    </Link>
  )
}

export function VerdictIcon({ verdict, className }: { verdict: CaseReport['verdict']; className?: string }) {
  const { icon: Icon, label, color } = VERDICTS[verdict]
  return <Icon role="img" aria-label={label} className={cn(color, className)} />
}
