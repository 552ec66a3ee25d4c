'use client'

import { useQuery } from '@tanstack/react-query'
import { Columns2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState } from 'react'
import { shownStatus } from '@/server/core/run/summary'
import { useCommands } from '../../shell/commands'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { matchesSearch } from '../../ui/matches-search'
import { Popover } from '../../ui/popover'
import { RelativeTime } from '../../ui/relative-time'
import { SearchItem, SearchList, SearchNote } from '../../ui/search-list'
import { StatusIcon } from '../../ui/status'
import { ActionLabel } from '../action-label'
import { useRunView } from '../use-run'

export function CompareButton() {
  const [open, setOpen] = useState(false)
  useCommands('Run', [{ title: 'Compare with another run', icon: Columns2, run: () => setOpen(true) }])
  return (
    <Popover
      aria-label="Compare with another run"
      open={open}
      onOpenChange={setOpen}
      align="end"
      className="w-104 p-0"
      trigger={
        <Button icon={Columns2}>
          <ActionLabel>Compare</ActionLabel>
        </Button>
      }
    >
      <OtherRuns />
    </Popover>
  )
}

function OtherRuns() {
  const { runId, source } = useRunView().state.start
  const router = useRouter()
  const [search, setSearch] = useState('')
  const { data, error } = useQuery(useTRPC().runs.list.queryOptions({ treeId: source?.treeId }))
  const others = data?.runs.filter(({ id, request }) => id !== runId && matchesSearch(search, request, id)) ?? []
  const note =
    error?.message ??
    (data ? others.length === 0 && 'There is no such run. Fork this one, or run it again.' : 'Loading…')
  return (
    <SearchList
      label="Other runs"
      placeholder={source ? 'Search this tree’s latest runs' : 'Search the latest runs'}
      search={search}
      onSearch={setSearch}
      footer={note && <SearchNote>{note}</SearchNote>}
    >
      {others.map(({ id, status, queued, request, startedAt }) => (
        <SearchItem key={id} value={id} onSelect={() => router.push(`/runs/${runId}/compare/${id}`)}>
          <StatusIcon status={shownStatus({ status, queued })} />
          <span className="grow truncate">{request}</span>
          <RelativeTime at={startedAt} className="shrink-0 text-muted text-xs" />
        </SearchItem>
      ))}
    </SearchList>
  )
}
