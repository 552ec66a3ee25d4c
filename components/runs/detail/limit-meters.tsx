'use client'

import { formatCost, formatDollars, formatDuration, formatTokens } from '@/server/core/format'
import { spent } from '@/server/core/run/account'
import { rootBrief } from '@/server/core/run/lookup'
import type { Limits } from '@/server/core/tree/tree'
import { runUsage, unpricedModels } from '@/server/core/views/cost'
import { cn } from '../../ui/cn'
import { useRun } from '../use-run'
import { useRunClock } from '../use-run-clock'
import { Section } from './section'

const NEARLY_SPENT = 0.8

/** What the run has used of each of its limits. */
export function LimitMeters() {
  const { state } = useRun()
  const usage = runUsage(state)
  const used = spent(state, rootBrief(state).account, useRunClock())
  const unpriced = unpricedModels(state)
  const meter = (limit: keyof Limits, format: (amount: number) => string) => ({
    used: format(used[limit]),
    limit: format(state.limits[limit]),
    share: used[limit] / state.limits[limit],
  })
  const tokens = meter('tokens', formatTokens)
  return (
    <Section title="Limits">
      <dl className="grid grid-cols-2 gap-x-6 gap-y-3 tabular-nums">
        <Meter label="Cost" {...(unpriced.length === 0 && meter('cost', formatDollars))} used={formatCost(usage)} />
        <Meter label="Tokens" {...tokens} used={`${usage.estimated ? '~' : ''}${tokens.used}`} />
        <Meter label="Calls" {...meter('modelCalls', String)} />
        <Meter label="Time" {...meter('time', formatDuration)} />
      </dl>
      {unpriced.length > 0 && (
        <p className="wrap-anywhere mt-1 text-muted text-xs">
          No price is known for {unpriced.join(', ')}, so only the other limits hold. Prices can be set on its
          connection.
        </p>
      )}
      {usage.estimated && (
        <p className="mt-1 text-muted text-xs">~ marks an estimate: a call was aborted, or reported no usage.</p>
      )}
    </Section>
  )
}

function Meter({ label, used, limit, share = 0 }: { label: string; used: string; limit?: string; share?: number }) {
  return (
    <div className="relative flex flex-wrap items-baseline justify-between gap-x-2 pb-2 text-xs">
      <dt className="text-muted">{label}</dt>
      <dd>
        <span className="font-medium">{used}</span>
        {limit && <span className="text-muted"> of {limit}</span>}
        <span aria-hidden className="absolute inset-x-0 bottom-0 h-1 overflow-hidden rounded-full bg-subtle">
          <span
            style={{ width: `${Math.min(1, share) * 100}%` }}
            className={cn(
              'block h-full rounded-full',
              share > 0 && 'min-w-1',
              share < NEARLY_SPENT ? 'bg-accent' : 'bg-waiting',
            )}
          />
        </span>
      </dd>
    </div>
  )
}
