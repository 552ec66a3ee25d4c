'use client'

import { X } from 'lucide-react'
import { createSerializer, type inferParserType, parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import { useRef } from 'react'
import { RUN_STATUSES } from '@/server/core/run/summary'
import { useCommands } from '../shell/commands'
import { Button } from '../ui/button'
import { Input } from '../ui/input'
import { SegmentedControl } from '../ui/segmented-control'
import { Select } from '../ui/select'
import { STATUSES } from '../ui/status'
import { TreeFilter } from './tree-filter'

const FILTERS = {
  status: parseAsStringLiteral(RUN_STATUSES),
  tree: parseAsString,
  search: parseAsString,
  trouble: parseAsString,
}
const ALL = 'all'
const STATUS_CHOICES = [
  { value: ALL, label: 'Any status' } as const,
  ...RUN_STATUSES.map((value) => ({ value, label: STATUSES[value].label })),
]

export const runsPath = (filters: Partial<inferParserType<typeof FILTERS>>) =>
  createSerializer(FILTERS)('/runs', filters)

export function useRunFilters() {
  return useQueryStates(FILTERS)
}

export function RunFilters() {
  const [{ status, tree, search, trouble }, setFilters] = useRunFilters()
  const searchBox = useRef<HTMLInputElement>(null)
  useCommands('Runs', [{ title: 'Search the runs', shortcut: '/', run: () => searchBox.current?.focus() }])
  const statusChoice = {
    'aria-label': 'Status',
    value: status ?? ALL,
    onChange: (chosen: string) => setFilters({ status: FILTERS.status.parse(chosen) }),
  }
  return (
    <div className="flex flex-wrap gap-2">
      <Input
        ref={searchBox}
        type="search"
        aria-label="Search"
        placeholder="Search requests, trees and ids"
        maxLength={200}
        className="md:flex-1 md:basis-48"
        value={search ?? ''}
        onChange={(event) => setFilters({ search: event.target.value || null })}
      />
      {trouble && (
        <Button
          icon={X}
          tooltip="Clear this filter"
          className="max-md:w-full"
          onClick={() => setFilters({ trouble: null })}
        >
          <span className="max-w-56 truncate">Trouble in {trouble}</span>
        </Button>
      )}
      <SegmentedControl {...statusChoice} options={STATUS_CHOICES} className="max-md:hidden" />
      <Select {...statusChoice} options={STATUS_CHOICES} className="flex-1 md:hidden" />
      <TreeFilter treeId={tree || null} onChange={(chosen) => setFilters({ tree: chosen })} />
    </div>
  )
}
