'use client'

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query'
import { Activity, SearchX, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { formatCount } from '@/server/core/format'
import { NextPage } from '../shell/next-page'
import { PageBody } from '../shell/page-body'
import { PageHeader } from '../shell/page-header'
import { useTRPC } from '../shell/trpc'
import { Button, ButtonLink } from '../ui/button'
import { EmptyState } from '../ui/empty-state'
import { ErrorState } from '../ui/error-state'
import { Skeleton } from '../ui/skeleton'
import { DeleteRuns } from './delete-runs'
import { RunFilters, useRunFilters } from './run-filters'
import { RunTable } from './run-table'

const SPENDING_REFRESH_MS = 2000

export function RunsPage() {
  const [filters, setFilters] = useRunFilters()
  const { status, tree, search, trouble } = filters
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set())
  const [deleting, setDeleting] = useState<string[]>()
  const query = useInfiniteQuery(
    useTRPC().runs.list.infiniteQueryOptions(
      {
        status: status ?? undefined,
        treeId: tree || undefined,
        search: search || undefined,
        trouble: trouble || undefined,
      },
      {
        getNextPageParam: (page) => page.nextCursor,
        placeholderData: keepPreviousData,
        // The server announces each change of status, but not each cent spent.
        refetchInterval: ({ state }) =>
          state.data?.pages.some((page) => page.runs.some((run) => run.status === 'running')) && SPENDING_REFRESH_MS,
      },
    ),
  )
  const { data, error } = query
  const runs = data?.pages.flatMap((page) => page.runs)
  // What a filter has hidden is not deleted unseen.
  const chosen = runs?.flatMap(({ id }) => (ticked.has(id) ? id : [])) ?? []

  return (
    <>
      <PageHeader title="Runs">
        {chosen.length > 0 && (
          <Button variant="danger" icon={Trash2} needs="manage" onClick={() => setDeleting(chosen)}>
            Delete {formatCount(chosen.length, 'run')}…
          </Button>
        )}
      </PageHeader>
      {deleting && (
        <DeleteRuns ids={deleting} onDeleted={() => setTicked(new Set())} onClose={() => setDeleting(undefined)} />
      )}
      {runs?.length === 0 && !Object.values(filters).some(Boolean) && !query.isPlaceholderData ? (
        <EmptyState
          icon={Activity}
          title="No runs yet"
          description="Open a tree and press Run. With no model connected, you can rehearse it for free."
        >
          <ButtonLink variant="primary" href="/trees">
            Choose a tree
          </ButtonLink>
        </EmptyState>
      ) : (
        <PageBody className="gap-3">
          <RunFilters />
          {!runs && error && <ErrorState title="The runs did not load" error={error} onRetry={query.refetch} />}
          {!runs && !error && <Skeleton className="h-64" />}
          {runs && runs.length > 0 && <RunTable runs={runs} ticked={ticked} onTicked={setTicked} />}
          {runs?.length === 0 && !query.isPlaceholderData && (
            <EmptyState icon={SearchX} title="No run matches" description="One that does will appear here at once.">
              <Button onClick={() => setFilters(null)}>Clear the filters</Button>
            </EmptyState>
          )}
          <NextPage query={query} label="Show older runs" />
        </PageBody>
      )}
    </>
  )
}
