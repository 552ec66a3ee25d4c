'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { formatPercent } from '@/server/core/evals/statistics'
import { describeDifference, describeInterval } from '@/server/core/evals/wording'
import { describeCost, formatCount, formatDuration, formatRelativeTime } from '@/server/core/format'
import { PageSection } from '../../shell/page-body'
import { type ApiOutputs, useTRPC, useTRPCClient } from '../../shell/trpc'
import { Loaded } from '../../ui/loaded'
import { Select } from '../../ui/select'
import { IntervalBar } from '../interval-bar'
import { describeSetting, type Eval, MATCH_LABELS, SUBJECTS } from '../labels'
import { VerdictIcon } from './case-results'
import { RouteText } from './route-text'
import { VirtualList } from './virtual-list'

type Compared = ApiOutputs['evals']['compare']

const NOTHING = 'nothing'
const BASES = { both: 'routes and checks', route: 'routes alone', answer: 'checks alone' }

export function CompareWith({
  of,
  value,
  onChange,
}: {
  of: Eval
  value: string | null
  onChange(id: string | null): void
}) {
  const listed = useQuery(useTRPC().evals.list.queryOptions({ treeId: of.source?.treeId })).data?.evals ?? []
  const others = listed.filter(
    ({ id, accuracy, treeName }) => id !== of.id && accuracy !== null && (of.source || treeName === of.treeName),
  )
  const choices = others.map((other) => ({
    value: other.id,
    label: `Against ${SUBJECTS[other.subject].label.toLowerCase()}, ${formatPercent(other.accuracy ?? 0)}`,
    description: `${describeSetting(other)} · ${formatRelativeTime(other.startedAt, Date.now())}`,
  }))
  const hint = 'Run an eval on another revision or model, or as a single agent.'
  return (
    <Select
      aria-label="Compare with"
      placeholder="Compare with…"
      className="w-56"
      value={value ?? undefined}
      onChange={(id) => onChange(id === NOTHING ? null : id)}
      options={[
        { value: NOTHING, label: 'No comparison', description: others.length > 0 ? undefined : hint },
        ...choices,
      ]}
    />
  )
}

export function Comparison({ of, otherId }: { of: Eval; otherId: string }) {
  const trpc = useTRPC()
  const other = useQuery(trpc.evals.get.queryOptions({ id: otherId })).data
  const client = useTRPCClient()
  const query = useQuery({
    queryKey: ['eval-comparison', of.id, otherId, of.endedAt],
    queryFn: () => client.evals.compare.query({ id: of.id, other: otherId }),
  })
  return (
    <Loaded query={query} what="The comparison">
      {(compared) => (
        <PageSection title="Comparison" description={describeDifference(compared)}>
          {other && compared.shared > 0 && (
            <>
              <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
                <Side name="This eval" of={of} figures={compared.own} cases={compared.shared} />
                <Side name="The other" of={other} figures={compared.other} cases={compared.shared} />
              </div>
              <p className="mt-2 mb-3.5 text-muted text-xs">
                On the {formatCount(compared.shared, 'case')} that both scored, by {BASES[compared.basis]}.
                {compared.basis !== 'answer' &&
                  other.match !== of.match &&
                  ` The other’s routes had to match ${MATCH_LABELS[other.match].label.toLowerCase()}.`}
                {compared.basis === 'route' && other.subject !== of.subject && ' Only one of them paid for its agents.'}
              </p>
            </>
          )}
          {compared.changed.length > 0 && (
            <VirtualList label="Cases that changed" rows={compared.changed}>
              {(pair) => <Change {...pair} showsRoute={compared.basis !== 'answer'} />}
            </VirtualList>
          )}
        </PageSection>
      )}
    </Loaded>
  )
}

function Side({ name, of, figures, cases }: { name: string; of: Eval; figures: Compared['own']; cases: number }) {
  const { accuracy, interval, usage, time } = figures
  const perCase = [describeCost({ ...usage, cost: usage.cost / cases }), formatDuration(time / cases)]
  return (
    <figure aria-label={name} className="rounded-lg border bg-surface p-3.5 text-muted text-xs shadow-card">
      <figcaption className="truncate">
        <Link href={`/evals/${of.id}`} className="rounded-sm font-medium text-ink hover:underline">
          {name}: {SUBJECTS[of.subject].label.toLowerCase()}
        </Link>
        <p className="truncate">{describeSetting(of)}</p>
      </figcaption>
      <p className="mt-1 flex flex-wrap items-baseline gap-x-2">
        <span className="font-semibold text-ink text-xl tabular-nums">{formatPercent(accuracy ?? 0)}</span>
        {interval && describeInterval(interval)}
        <span className="ml-auto">
          <span className="font-medium text-ink text-sm tabular-nums">{perCase.join(' · ')}</span> a case
        </span>
      </p>
      <IntervalBar of={figures} className="mt-2" />
    </figure>
  )
}

function Change({ own, other, showsRoute }: Compared['changed'][number] & { showsRoute: boolean }) {
  return (
    <div className="px-3 py-2">
      <p className="line-clamp-2">{own.request}</p>
      <div className="grid grid-cols-1 gap-x-9 sm:grid-cols-2">
        {Object.entries({ 'This eval': own, 'The other': other }).map(
          ([name, { runId, isRight, routeIsRight, expected, actual, reason }]) => (
            <Link
              key={name}
              href={`/runs/${runId}`}
              prefetch={false}
              className="flex min-h-6 gap-1.5 rounded-sm py-1 text-muted text-xs hover:underline"
            >
              <VerdictIcon verdict={isRight ? 'correct' : 'missed'} className="mt-px" />
              <span className="line-clamp-2">
                {name}:{' '}
                {showsRoute && <RouteText route={actual} expected={routeIsRight === false ? expected : undefined} />}{' '}
                {isRight ? !showsRoute && 'passed its checks' : reason}
              </span>
            </Link>
          ),
        )}
      </div>
    </div>
  )
}
