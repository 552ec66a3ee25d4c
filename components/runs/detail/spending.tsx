'use client'

import { parseAsStringLiteral, useQueryState } from 'nuqs'
import { formatCost, formatCount, formatTokens } from '@/server/core/format'
import { spendingBy } from '@/server/core/views/spending'
import { CappedList } from '../../ui/capped-list'
import { SegmentedControl } from '../../ui/segmented-control'
import { percent } from '../timeline/track'
import { useRun } from '../use-run'
import { Section } from './section'

const SPENDERS = [
  { value: 'node', label: 'By node' },
  { value: 'model', label: 'By model' },
] as const

const SPENDER = parseAsStringLiteral(['node', 'model']).withDefault('node')

/** Where the money went. */
export function Spending() {
  const view = useRun()
  const [spender, setSpender] = useQueryState('cost', SPENDER)
  const rows = spendingBy(view, spender)
  if (rows.length === 0) return null
  return (
    <Section
      title="Cost"
      aside={
        <SegmentedControl
          aria-label="Cost"
          value={spender}
          onChange={(chosen) => setSpender(chosen)}
          options={SPENDERS}
          className="h-6"
        />
      }
    >
      <CappedList items={rows} first={8} keyOf={({ name }) => name} className="gap-0.5">
        {({ name, usage, share }) => (
          <div className="relative -mx-1.5 flex h-6 items-center gap-3 whitespace-nowrap px-1.5 text-xs">
            <span
              aria-hidden
              style={{ width: percent(share) }}
              className="absolute inset-y-0 left-0 rounded-sm bg-accent/10"
            />
            <span title={name} className="grow truncate font-medium">
              {name}
            </span>
            <span className="text-muted tabular-nums">{formatCount(usage.modelCalls, 'call')}</span>
            <span className="min-w-18 text-right text-muted tabular-nums">
              {formatTokens(usage.inputTokens + usage.outputTokens)} tokens
            </span>
            <span className="min-w-14 text-right tabular-nums">{formatCost(usage)}</span>
          </div>
        )}
      </CappedList>
    </Section>
  )
}
