import { useQuery } from '@tanstack/react-query'
import { Check } from 'lucide-react'
import { useState } from 'react'
import { formatCount } from '@/server/core/format'
import { useTRPC } from '../shell/trpc'
import { cn } from '../ui/cn'
import { matchesSearch } from '../ui/matches-search'
import { Picker } from '../ui/picker'
import { SearchItem, SearchList, SearchNote } from '../ui/search-list'

const MOST_LISTED = 50
const ALL = { id: null, name: 'All trees' }

interface TreeFilterProps {
  treeId: string | null
  onChange(treeId: string | null): void
}

export function TreeFilter({ treeId, onChange }: TreeFilterProps) {
  const { data } = useQuery(useTRPC().trees.list.queryOptions())
  const choices = [ALL, ...(data?.trees ?? [])]
  const chosen = choices.find(({ id }) => id === treeId)?.name ?? (data && 'A deleted tree')
  return (
    <Picker aria-label="Tree" title="Choose a tree" chosen={chosen} className="max-md:min-w-0 max-md:flex-1 md:w-44">
      {(close) => (
        <Choices
          choices={choices}
          treeId={treeId}
          onChange={(id) => {
            close()
            onChange(id)
          }}
        />
      )}
    </Picker>
  )
}

function Choices({ choices, treeId, onChange }: TreeFilterProps & { choices: { id: string | null; name: string }[] }) {
  const [search, setSearch] = useState('')
  const found = choices.filter(({ name }) => matchesSearch(search, name))
  const others = found.length - MOST_LISTED
  const note =
    found.length === 0 ? 'No tree matches.' : others > 0 && `Search to find the ${formatCount(others, 'other')}.`
  return (
    <SearchList
      label="Trees"
      placeholder="Search trees…"
      search={search}
      onSearch={setSearch}
      footer={note && <SearchNote>{note}</SearchNote>}
    >
      {found.slice(0, MOST_LISTED).map(({ id, name }) => (
        <SearchItem key={id} value={id ?? name} onSelect={() => onChange(id)}>
          <Check aria-hidden className={cn('text-accent', id !== treeId && 'invisible')} />
          <span className="truncate">{name}</span>
        </SearchItem>
      ))}
    </SearchList>
  )
}
