'use client'

import { ChevronRight } from 'lucide-react'
import Link from 'next/link'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import { Collapsible } from 'radix-ui'
import { useMemo } from 'react'
import { formatCost, formatCount } from '@/server/core/format'
import type { Brief, RunState } from '@/server/core/run/state'
import { isAlike, type Pair, pairHandoffs, wordingOf } from '@/server/core/views/compare'
import { isKept } from '@/server/core/views/fork'
import { PageSection } from '../../shell/page-body'
import { Badge } from '../../ui/badge'
import { CappedList } from '../../ui/capped-list'
import { SegmentedControl } from '../../ui/segmented-control'
import { BriefLabel } from '../brief-label'
import { gistOf } from '../draft'
import { TwoTexts } from './two-texts'

const SHOWN = parseAsStringLiteral(['all', 'different']).withDefault('all')
const INDENT = 14

interface Runs {
  left: RunState
  right: RunState
}

export function HandoffPairs(runs: Runs) {
  const { left, right } = runs
  const [shown, setShown] = useQueryState('show', SHOWN)
  // biome-ignore lint/correctness/useExhaustiveDependencies: the states change in place
  const pairs = useMemo(() => pairHandoffs(left, right), [left, right, left.events.length + right.events.length])
  const different = pairs.filter((pair) => !isAlike(pair))
  const items = shown === 'all' ? pairs : different
  return (
    <PageSection
      title="Handoffs"
      description={`${formatCount(pairs.length, 'handoff')}, of which ${different.length === 0 ? 'none differs' : formatCount(different.length, 'differs', 'differ')}. Open a row for its briefs and results.`}
    >
      <SegmentedControl
        aria-label="Handoffs to show"
        value={shown}
        onChange={(chosen) => setShown(chosen)}
        options={[
          { value: 'all', label: 'All' },
          { value: 'different', label: 'Differences' },
        ]}
        className="mb-2"
      />
      {items.length > 0 && (
        <CappedList items={items} first={100} keyOf={({ key }) => key} className="divide-y border-y">
          {(pair) => <PairRow pair={pair} runs={runs} />}
        </CappedList>
      )}
    </PageSection>
  )
}

function PairRow({ pair, runs }: { pair: Pair; runs: Runs }) {
  const { left, right, depth, differences } = pair
  const verdict = differences.includes('brief') ? 'Other brief' : differences.length > 0 && 'Other result'
  return (
    <Collapsible.Root>
      <Collapsible.Trigger className="group/pair grid h-8 w-full cursor-pointer grid-cols-2 items-center gap-3 text-left hover:bg-ink/4">
        <span className="flex min-w-0 items-center gap-1.5 overflow-hidden" style={{ paddingLeft: depth * INDENT }}>
          <ChevronRight
            aria-hidden
            className="size-3 text-muted transition-transform group-aria-expanded/pair:rotate-90"
          />
          <Side state={runs.left} brief={left} />
        </span>
        <span className="flex min-w-0 items-center gap-1.5 overflow-hidden" style={{ paddingLeft: depth * INDENT }}>
          <Side state={runs.right} brief={right} verdict={verdict} />
        </span>
      </Collapsible.Trigger>
      <Collapsible.Content className="flex flex-col gap-3 pt-1 pb-3 **:[h3]:font-medium">
        <TwoTexts
          heading={<h3>Brief</h3>}
          left={left && wordingOf(left)}
          right={right && wordingOf(right)}
          absent="Not in this run."
          changesFirst
        />
        <TwoTexts
          heading={<h3>Result</h3>}
          left={outcomeOf(left)}
          right={outcomeOf(right)}
          absent="No result."
          changesFirst
        />
        <div className="grid grid-cols-2 gap-3">
          <OpenLink state={runs.left} brief={left} label="Open in the earlier run" />
          <OpenLink state={runs.right} brief={right} label="Open in the later run" />
        </div>
      </Collapsible.Content>
    </Collapsible.Root>
  )
}

function outcomeOf(brief: Brief | undefined): string | undefined {
  return brief?.result?.text ?? brief?.settlement?.reason
}

function Side({ state, brief, verdict }: { state: RunState; brief?: Brief; verdict?: string | false }) {
  if (!brief) return <span className="truncate text-muted text-xs">Not in this run</span>
  const { usage } = brief.account
  return (
    <>
      <BriefLabel state={state} brief={brief} />
      {verdict && <Badge tone="accent">{verdict}</Badge>}
      <span className="grow truncate text-muted text-xs max-sm:hidden">{gistOf(brief)}</span>
      <span className="pr-3 text-muted text-xs tabular-nums max-sm:hidden">
        {usage.modelCalls > 0 && !isKept(state, brief) && formatCost(usage)}
      </span>
    </>
  )
}

function OpenLink({ state, brief, label }: { state: RunState; brief?: Brief; label: string }) {
  return (
    <p className="text-xs">
      {brief && (
        <Link
          href={`/runs/${state.start.runId}?brief=${brief.id}`}
          className="rounded-sm font-medium text-accent hover:underline"
        >
          {label}
        </Link>
      )}
    </p>
  )
}
