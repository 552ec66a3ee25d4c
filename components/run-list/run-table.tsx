'use client'

import { GitBranch, RotateCw } from 'lucide-react'
import Link from 'next/link'
import { type Dispatch, memo, type SetStateAction } from 'react'
import { describeCost, formatCost, formatCount, formatDuration, formatTokens } from '@/server/core/format'
import { shownStatus } from '@/server/core/run/summary'
import type { ApiOutputs } from '../shell/trpc'
import { Badge } from '../ui/badge'
import { useWhyNot } from '../ui/permissions'
import { RehearsalBadge } from '../ui/rehearsal-badge'
import { RelativeTime } from '../ui/relative-time'
import { StatusBadge, StatusIcon } from '../ui/status'
import { useNow } from '../ui/use-now'
import { hasEnded, RunMenu } from './run-menu'

type ListedRun = ApiOutputs['runs']['list']['runs'][number]

type Ids = ReadonlySet<string>
type OnTicked = Dispatch<SetStateAction<Ids>>

const TICK_BOX = 'relative z-10 block size-3.5 accent-accent'

export function RunTable({ runs, ticked, onTicked }: { runs: ListedRun[]; ticked: Ids; onTicked: OnTicked }) {
  // Runs are selected only to be deleted.
  const canTick = !useWhyNot()('manage')
  const ended = runs.filter(hasEnded).map(({ id }) => id)
  return (
    <div className="overflow-hidden rounded-lg border shadow-card">
      <table aria-label="Runs" className="w-full table-fixed">
        <thead className="bg-canvas text-muted text-xs">
          <tr className="h-8 text-right *:px-3 *:font-medium">
            {canTick && (
              <th className="w-7 max-md:hidden">
                <input
                  type="checkbox"
                  aria-label="Select all in view that have ended"
                  className={TICK_BOX}
                  checked={ended.length > 0 && ended.every((id) => ticked.has(id))}
                  onChange={(event) => onTicked(new Set(event.target.checked ? ended : []))}
                />
              </th>
            )}
            <th className="w-30 text-left max-md:hidden">Status</th>
            <th className="text-left">Request</th>
            <th className="w-38 text-left max-lg:hidden">Tree</th>
            <th className="w-20 max-lg:hidden">Tokens</th>
            <th className="w-24 max-md:hidden">Cost</th>
            <th className="w-26 max-md:hidden">Elapsed</th>
            <th className="w-24 md:w-27">Started</th>
            <th className="w-9">
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <RunRow key={run.id} run={run} isTicked={ticked.has(run.id)} onTicked={canTick ? onTicked : undefined} />
          ))}
        </tbody>
      </table>
    </div>
  )
}

const RunRow = memo(function RunRow({
  run,
  isTicked,
  onTicked,
}: {
  run: ListedRun
  isTicked: boolean
  onTicked?: OnTicked
}) {
  const { usage, treeName } = run
  const status = shownStatus(run)
  const spent = { ...usage, cost: usage.knownCost }
  return (
    <tr className="relative border-t text-right text-muted text-xs transition-colors *:px-3 *:py-2 hover:bg-canvas">
      {onTicked && (
        <td className="max-md:hidden">
          {hasEnded(run) && (
            <input
              type="checkbox"
              aria-label={`Select ${run.request}`}
              className={TICK_BOX}
              checked={isTicked}
              onChange={() =>
                onTicked((ids) => new Set(isTicked ? [...ids].filter((id) => id !== run.id) : [...ids, run.id]))
              }
            />
          )}
        </td>
      )}
      <td className="text-left max-md:hidden">
        <StatusBadge status={status} className="flex w-fit" />
      </td>
      <td className="text-left max-md:pr-0">
        <div className="flex items-center gap-2">
          <StatusIcon status={status} className="md:hidden" />
          <Link
            href={`/runs/${run.id}`}
            prefetch={false}
            className="truncate font-medium text-ink text-sm outline-none after:absolute after:inset-0 after:rounded-lg after:outline-accent after:-outline-offset-2 focus-visible:after:outline-2"
          >
            {run.request.trim() || 'No request'}
          </Link>
          {run.rehearsal && <RehearsalBadge />}
          {run.forkOf && <Badge icon={GitBranch}>Fork</Badge>}
          {run.restarts > 0 && (
            <Badge icon={RotateCw} className="max-md:hidden">
              {formatCount(run.restarts, 'restart')}
            </Badge>
          )}
        </div>
        <p className="truncate max-md:pl-5.5 lg:hidden">
          {treeName}
          <span className="md:hidden"> · {describeCost(spent)}</span>
        </p>
        {status === 'failed' && run.reason && <p className="truncate max-md:pl-5.5">{run.reason}</p>}
      </td>
      <td className="truncate text-left max-lg:hidden">{treeName}</td>
      <td className="tabular-nums max-lg:hidden">{formatTokens(usage.inputTokens + usage.outputTokens)}</td>
      <td className="tabular-nums max-md:hidden">{formatCost(spent)}</td>
      <td className="whitespace-nowrap tabular-nums max-md:hidden">
        {run.endedAt === undefined ? <TimeSince at={run.startedAt} /> : formatDuration(run.endedAt - run.startedAt)}
      </td>
      <td>
        <RelativeTime at={run.startedAt} />
      </td>
      <td className="p-0! text-left">
        <RunMenu run={run} />
      </td>
    </tr>
  )
})

function TimeSince({ at }: { at: number }) {
  return formatDuration(Math.max(1, Math.floor((useNow(1000) - at) / 1000)) * 1000)
}
