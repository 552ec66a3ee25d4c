import { useMutation, useQueryClient } from '@tanstack/react-query'
import { Check, RefreshCw } from 'lucide-react'
import Link from 'next/link'
import { type ReactElement, useState } from 'react'
import { formatCount } from '@/server/core/format'
import { useTRPC } from '../../shell/trpc'
import { cn } from '../../ui/cn'
import { matchesSearch } from '../../ui/matches-search'
import { Popover } from '../../ui/popover'
import { SearchGroup, SearchItem, SearchList, SearchNote } from '../../ui/search-list'
import { Spinner } from '../../ui/spinner'
import { useDocument } from '../editor'
import { describePolicy, type ToolConnection, useToolConnections } from './tool-facts'

interface ToolListProps {
  chosen?: readonly string[]
  /** A check names one tool, which must be safe to repeat. */
  forCheck?: boolean
  onChoose(use: string): void
}

const MOST_PER_CONNECTION = 50

/** Picks a tool, as `connection/tool`, from the operator's list or by typing its name. */
export function ToolPicker({ trigger, onChoose, ...list }: ToolListProps & { trigger: ReactElement }) {
  const [open, setOpen] = useState(false)
  function choose(use: string) {
    setOpen(false)
    onChoose(use)
  }
  return (
    <Popover
      modal
      open={open}
      onOpenChange={setOpen}
      aria-label="Choose a tool"
      trigger={trigger}
      className="flex w-104 flex-col p-0"
    >
      <ToolList {...list} onChoose={choose} />
    </Popover>
  )
}

function ToolList({ chosen = [], forCheck, onChoose }: ToolListProps) {
  const { data, error } = useToolConnections()
  const [search, setSearch] = useState('')
  const typed = search.trim()
  const outline = useDocument((state) => state.outline)
  const inUse = new Set(outline.nodes.flatMap(({ tools }) => tools.map(({ use }) => use.split('/')[0])))
  const connections = (data?.connections ?? []).toSorted(
    (a, b) => Number(inUse.has(b.name)) - Number(inUse.has(a.name)),
  )
  // Enter takes the first, so a tool that is named comes before one whose description only mentions it.
  const rank = (choice?: Choice) => (choice && matchesSearch(typed, choice.use) ? 0 : 1)
  const groups = connections
    .map((connection) => ({
      connection,
      choices: choicesOf(connection, forCheck)
        .filter(({ use, description }) => matchesSearch(typed, use, description))
        .sort((a, b) => rank(a) - rank(b)),
    }))
    .sort((a, b) => (typed ? rank(a.choices[0]) - rank(b.choices[0]) : 0))
  const isNew = /^[^\s/]+\/\S+$/.test(typed) && !groups.some(({ choices }) => choices.some(({ use }) => use === typed))
  const isUnknown = typed !== '' && !isNew && groups.every(({ choices }) => choices.length === 0)
  const unlisted = groups.reduce((sum, { choices }) => sum + Math.max(0, choices.length - MOST_PER_CONNECTION), 0)

  const item = ({ use, label, description, note }: Choice) => (
    <SearchItem key={use} value={use} onSelect={() => onChoose(use)}>
      <Check aria-hidden className={cn('text-accent', !chosen.includes(use) && 'invisible')} />
      <span className="min-w-0 grow">
        <span className="block truncate font-mono text-xs">{label}</span>
        <span className="block truncate text-muted text-xs">{description}</span>
      </span>
      <span className="shrink-0 text-muted text-xs">{note}</span>
    </SearchItem>
  )

  return (
    <SearchList
      label="Tools"
      placeholder="Search, or type connection/tool…"
      search={search}
      onSearch={setSearch}
      footer={
        <div className="border-t">
          <SearchNote>
            {data && isUnknown && 'No tool matches. '}
            {unlisted > 0 && `Search to find the ${formatCount(unlisted, 'other')}. `}
            {error?.message ?? (forCheck && 'A check takes only a tool that is safe to repeat.')}{' '}
            <Link href="/settings?tab=tools" className="text-accent underline">
              Connect more tools in Settings
            </Link>
          </SearchNote>
        </div>
      }
    >
      {groups.map(({ connection, choices }) => {
        const canLoad = !connection.tools && !isNew
        return (
          (choices.length > 0 || canLoad) && (
            <SearchGroup key={connection.name} heading={connection.name}>
              {canLoad && <LoadTools connection={connection} />}
              {/* The last stays, since it may be the one that stands for all. */}
              {choices.toSpliced(MOST_PER_CONNECTION - 1, choices.length - MOST_PER_CONNECTION).map(item)}
            </SearchGroup>
          )
        )
      })}
      {isNew && (
        <SearchGroup heading="Not listed">
          {item({ use: typed, label: typed, description: '', note: 'Use as typed' })}
        </SearchGroup>
      )}
    </SearchList>
  )
}

interface Choice {
  use: string
  label: string
  description: string
  note?: string
}

function choicesOf({ name, tools = [] }: ToolConnection, forCheck = false): Choice[] {
  const each = tools
    .filter(({ policy }) => !forCheck || policy.effect !== 'write')
    .map(({ name: label, description, policy }) => ({
      use: `${name}/${label}`,
      label,
      description,
      note: describePolicy(policy),
    }))
  return forCheck
    ? each
    : [
        ...each,
        {
          use: `${name}/*`,
          label: `${name}/*`,
          description: 'All its tools, also any that it gains',
          note: 'May write',
        },
      ]
}

/** Reaching a connection may start its program, so only a person's choice does it. */
function LoadTools({ connection: { name, health } }: { connection: ToolConnection }) {
  const trpc = useTRPC()
  const queryClient = useQueryClient()
  const check = useMutation(
    trpc.tools.check.mutationOptions({ onSuccess: () => queryClient.invalidateQueries(trpc.tools.list.pathFilter()) }),
  )
  return (
    <SearchItem value={`load ${name}`} onSelect={() => check.isPending || check.mutate({ name })}>
      {check.isPending ? <Spinner /> : <RefreshCw aria-hidden className="text-muted" />}
      <span className="wrap-anywhere min-w-0">
        {check.isPending ? `Asking ${name}…` : `Ask ${name} for its tools`}
        {health.status === 'failing' && <span className="block text-failed text-xs">{health.problem}</span>}
      </span>
    </SearchItem>
  )
}
