import { Search } from 'lucide-react'
import { useQueryState } from 'nuqs'
import type { Ref } from 'react'
import { Input } from '../ui/input'
import { matchesSearch } from '../ui/matches-search'
import type { TreeListing } from './tree-row'

/** The search is in the address, where the box and the list both find it. */
const useSearch = () => useQueryState('q', { defaultValue: '' })

export function useTreeSearch(trees: TreeListing[]) {
  const [search, setSearch] = useSearch()
  const matches = trees.filter(({ name, description }) => matchesSearch(search, name, description))
  return { search, matches, clearSearch: () => setSearch('') }
}

export function TreeSearchBox({ ref }: { ref?: Ref<HTMLInputElement> }) {
  const [search, setSearch] = useSearch()
  return (
    <div className="relative max-w-72 grow">
      <Search aria-hidden className="pointer-events-none absolute top-1.75 left-2.5 text-muted" />
      <Input
        ref={ref}
        type="search"
        aria-label="Search trees"
        placeholder="Search trees"
        className="pl-8"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
    </div>
  )
}
