'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useQueryState } from 'nuqs'
import { formatCount } from '@/server/core/format'
import { PageBody } from '../../shell/page-body'
import { PageHeader } from '../../shell/page-header'
import { useTRPC, useTRPCClient } from '../../shell/trpc'
import { Loaded } from '../../ui/loaded'
import { RelativeTime } from '../../ui/relative-time'
import { EvalStatus } from '../eval-status'
import { describeSetting, type Eval, evalsPath, SUBJECTS } from '../labels'
import { CaseResults } from './case-results'
import { CompareWith, Comparison } from './comparison'
import { Confusions } from './confusions'
import { EvalActions } from './eval-actions'
import { Figures } from './figures'
import { Unfinished } from './unfinished'

const PROGRESS_MS = 500
/** Results come whole, so a large eval's are fetched less often. */
const resultsInterval = (cases: number) => Math.max(2000, 2 * cases)

export function EvalPage({ id }: { id: string }) {
  const query = useQuery(
    useTRPC().evals.get.queryOptions(
      { id },
      { refetchInterval: ({ state }) => state.data?.status === 'running' && PROGRESS_MS },
    ),
  )
  if (query.data) return <Report of={query.data} />
  return (
    <>
      <PageHeader title="Eval" parent={{ label: 'Evals', href: '/evals' }} />
      <PageBody>
        <Loaded query={query} what="The eval">
          {() => null}
        </Loaded>
      </PageBody>
    </>
  )
}

function Report({ of }: { of: Eval }) {
  const { id, status, endedAt, source, total } = of
  const [against, setAgainst] = useQueryState('against', { history: 'push' })
  const client = useTRPCClient()
  const query = useQuery({
    // Each end has results that the last fetch may have missed.
    queryKey: ['eval-results', id, endedAt],
    queryFn: () => client.evals.results.query({ id }),
    placeholderData: keepPreviousData,
    refetchInterval: status === 'running' && resultsInterval(total),
  })

  return (
    <>
      <PageHeader
        title={of.treeName}
        parent={{ label: 'Evals', href: evalsPath(source?.treeId, 'results') }}
        details={
          <>
            <span role="status" aria-label="Eval status" className="flex">
              <EvalStatus {...of} />
            </span>
            <span className="min-w-0 max-w-md truncate">
              <span className="text-ink">{SUBJECTS[of.subject].label}</span> · {describeSetting(of)}
            </span>
          </>
        }
      >
        <CompareWith of={of} value={against} onChange={setAgainst} />
        <EvalActions of={of} results={query.data?.results} />
      </PageHeader>
      <PageBody className="*:min-w-0">
        <div className="flex flex-col gap-3">
          {status === 'running' ? <Progress {...of} /> : <Unfinished of={of} />}
          <Figures of={of} />
          <p className="text-muted text-xs">
            Started by <bdi dir="ltr">{of.startedBy}</bdi> · <RelativeTime at={of.startedAt} />
          </p>
        </div>
        {against && <Comparison of={of} otherId={against} />}
        <Loaded query={query} what="The results">
          {({ results, confusions }) => (
            <>
              {confusions.length > 0 && <Confusions confusions={confusions} />}
              {results.length > 0 && <CaseResults results={results} />}
            </>
          )}
        </Loaded>
      </PageBody>
    </>
  )
}

function Progress({ correct, missed, unscored, total }: Eval) {
  const done = correct + missed + unscored
  return (
    <div>
      <p className="mb-1.5 flex flex-wrap justify-between gap-x-4 text-muted text-xs">
        <span className="text-ink tabular-nums">
          {done.toLocaleString('en')} of {formatCount(total, 'case')}
        </span>
        It goes on if you leave this page.
      </p>
      <div
        role="progressbar"
        aria-label="Cases run"
        aria-valuenow={done}
        aria-valuemax={total}
        className="h-1.5 overflow-hidden rounded-full bg-subtle"
      >
        <div
          className="h-full bg-running transition-[width] duration-500 ease-linear"
          style={{ width: `${(100 * done) / total}%` }}
        />
      </div>
    </div>
  )
}
