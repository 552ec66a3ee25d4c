import Link from 'next/link'
import { formatCost, formatDuration, formatTokens } from '@/server/core/format'
import { rootBrief } from '@/server/core/run/lookup'
import type { RunState } from '@/server/core/run/state'
import { summarize } from '@/server/core/run/status'
import { shownStatus } from '@/server/core/run/summary'
import { runUsage } from '@/server/core/views/cost'
import { isKept } from '@/server/core/views/fork'
import { RehearsalBadge } from '../../ui/rehearsal-badge'
import { RelativeTime } from '../../ui/relative-time'
import { StatusBadge } from '../../ui/status'

function figuresOf(state: RunState): Record<string, string> {
  const usage = runUsage(state)
  const kept = [...state.briefs.values()].filter((brief) => isKept(state, brief)).length
  const handoffs = state.briefs.size.toLocaleString('en')
  return {
    [state.fork ? 'Cost since the fork' : 'Cost']: formatCost(usage),
    'Model calls': usage.modelCalls.toLocaleString('en'),
    Tokens: formatTokens(usage.inputTokens + usage.outputTokens),
    'Working time': formatDuration(rootBrief(state).account.elapsed),
    Handoffs: kept > 0 ? `${handoffs} (${kept.toLocaleString('en')} kept)` : handoffs,
    Restarts: String(summarize(state).restarts),
  }
}

export function RunFigures({ left, right }: { left: RunState; right: RunState }) {
  return (
    <div className="grid grid-cols-2 gap-3">
      <RunCard title="Earlier run" state={left} />
      <RunCard title="Later run" state={right} />
    </div>
  )
}

function RunCard({ title, state }: { title: string; state: RunState }) {
  const { id, status, queued, request, rehearsal, treeName, revision, startedAt } = summarize(state)
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1 rounded-lg border p-3 shadow-card sm:px-4">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-auto font-semibold text-2xs text-muted uppercase tracking-wider">{title}</h2>
        {rehearsal && <RehearsalBadge />}
        <StatusBadge status={shownStatus({ status, queued })} />
      </div>
      <Link href={`/runs/${id}`} className="wrap-anywhere line-clamp-2 rounded-sm font-semibold hover:underline">
        {request}
      </Link>
      <p className="wrap-anywhere mb-auto text-muted text-xs">
        {treeName}
        {revision !== undefined && `, revision ${revision}`} · <RelativeTime at={startedAt} />
      </p>
      <dl className="mt-2 grid gap-x-4 gap-y-1.5 border-t pt-3 sm:grid-cols-3">
        {Object.entries(figuresOf(state)).map(([label, value]) => (
          <div key={label} className="flex items-baseline justify-between gap-x-2 sm:flex-col">
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-medium tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}
