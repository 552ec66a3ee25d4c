import { useQuery } from '@tanstack/react-query'
import { ListChecks } from 'lucide-react'
import Link from 'next/link'
import { formatCount } from '@/server/core/format'
import { useTRPC } from '../shell/trpc'
import type { TreeListing } from '../trees/tree-row'
import { TreeSearchBox, useTreeSearch } from '../trees/tree-search'
import { ButtonLink } from '../ui/button'
import { CappedList } from '../ui/capped-list'
import { EmptyState } from '../ui/empty-state'
import { Loaded } from '../ui/loaded'
import { evalsPath } from './labels'

/** More would push the results out of view. */
const FEW_TREES = 12

/** The way to each tree's cases. Trees that have some come first. */
export function TreeChooser() {
  const trpc = useTRPC()
  const query = useQuery(trpc.trees.list.queryOptions())
  const counts = useQuery(trpc.cases.counts.queryOptions()).data ?? {}
  return (
    <Loaded query={query} what="The trees">
      {({ trees }) =>
        trees.length === 0 ? (
          <EmptyState icon={ListChecks} title="No tree to test yet" description="Cases are kept with their tree.">
            <ButtonLink href="/trees">Make a tree</ButtonLink>
          </EmptyState>
        ) : (
          <Trees trees={trees.filter(({ archived }) => !archived)} counts={counts} />
        )
      }
    </Loaded>
  )
}

function Trees({ trees, counts }: { trees: TreeListing[]; counts: Record<string, number | undefined> }) {
  const { search, matches } = useTreeSearch(trees)
  const found = matches.toSorted((a, b) => Math.sign(counts[b.id] ?? 0) - Math.sign(counts[a.id] ?? 0))
  return (
    <div className="grid grid-cols-1 gap-3">
      {(trees.length > FEW_TREES || search) && <TreeSearchBox />}
      {search && found.length === 0 && <p className="text-muted">No tree matches. Try fewer words.</p>}
      <CappedList
        items={found}
        first={FEW_TREES}
        keyOf={({ id }) => id}
        className="grid grid-cols-1 gap-2 sm:grid-cols-2 lg:grid-cols-3"
      >
        {({ id, name }) => (
          <Link
            href={evalsPath(id)}
            prefetch={false}
            className="flex items-baseline justify-between gap-3 rounded-lg border bg-surface px-3 py-2.5 shadow-card transition-colors hover:border-line-strong hover:bg-canvas"
          >
            <span className="truncate font-medium">{name}</span>
            <span className="shrink-0 text-muted text-xs">
              {counts[id] ? formatCount(counts[id], 'case') : 'No cases yet'}
            </span>
          </Link>
        )}
      </CappedList>
    </div>
  )
}
