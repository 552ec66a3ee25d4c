'use client'

import { Archive, Search, SearchX } from 'lucide-react'
import { parseAsBoolean, useQueryState } from 'nuqs'
import { useRef, useState } from 'react'
import { formatCount } from '@/server/core/format'
import { useCommands } from '../shell/commands'
import { Button } from '../ui/button'
import { EmptyState } from '../ui/empty-state'
import { type TreeListing, TreeRow } from './tree-row'
import { TreeSearchBox, useTreeSearch } from './tree-search'
import { useTreeActions } from './use-tree-actions'

const PAGE_SIZE = 50

export function TreeList({ trees: all }: { trees: TreeListing[] }) {
  const searchBox = useRef<HTMLInputElement>(null)
  const [wantsArchived, setWantsArchived] = useQueryState('archived', parseAsBoolean.withDefault(false))
  const [shown, setShown] = useState(PAGE_SIZE)
  const { act, dialog } = useTreeActions()
  const archivedCount = all.filter(({ archived }) => archived).length
  const showsArchived = wantsArchived && archivedCount > 0
  const trees = all.filter(({ archived }) => archived === showsArchived)
  const { search, matches, clearSearch } = useTreeSearch(trees)

  useCommands('Trees', [{ title: 'Search trees', icon: Search, shortcut: '/', run: () => searchBox.current?.focus() }])

  return (
    <section aria-label="Your trees" className="grid grid-cols-1 gap-3">
      <div className="flex items-center justify-between gap-3">
        <TreeSearchBox ref={searchBox} />
        {archivedCount > 0 && (
          <Button
            variant="ghost"
            icon={Archive}
            aria-pressed={showsArchived}
            onClick={() => setWantsArchived(!showsArchived)}
            className="mr-auto"
          >
            Archived ({archivedCount})
          </Button>
        )}
        <p role="status" className="shrink-0 text-muted text-xs">
          {search && `${matches.length} of `}
          {formatCount(trees.length, 'tree')}
        </p>
      </div>
      {matches.length > 0 ? (
        <ul className="divide-y overflow-hidden rounded-lg border shadow-card">
          {matches.slice(0, shown).map((tree) => (
            <TreeRow key={tree.id} tree={tree} onAction={(action) => act(action, tree)} />
          ))}
        </ul>
      ) : trees.length === 0 ? (
        <EmptyState
          icon={Archive}
          title="All your trees are archived"
          description="Make a new one, or bring one back."
        />
      ) : (
        <EmptyState icon={SearchX} title="No tree matches" description="The search looks in names and descriptions.">
          <Button onClick={clearSearch}>Clear the search</Button>
        </EmptyState>
      )}
      {matches.length > shown && (
        <Button className="justify-self-center" onClick={() => setShown(shown + PAGE_SIZE)}>
          Show more
        </Button>
      )}
      {dialog}
    </section>
  )
}
