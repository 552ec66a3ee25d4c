'use client'

import {
  Activity,
  Archive,
  ArchiveRestore,
  CircleX,
  CopyPlus,
  Download,
  Ellipsis,
  Network,
  Pencil,
  Trash2,
  TriangleAlert,
} from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import { formatCount } from '@/server/core/format'
import type { ApiOutputs } from '../shell/trpc'
import { Badge } from '../ui/badge'
import { Button } from '../ui/button'
import { DropdownMenu, MenuItem, MenuSeparator } from '../ui/dropdown-menu'
import { RelativeTime } from '../ui/relative-time'
import { describeSize } from './tree-size'

export type TreeListing = ApiOutputs['trees']['list']['trees'][number]

export type TreeAction = 'rename' | 'duplicate' | 'export' | 'archive' | 'remove'

export function TreeRow({ tree, onAction }: { tree: TreeListing; onAction(action: TreeAction): void }) {
  const router = useRouter()
  return (
    <li className="relative flex items-center gap-3 py-2.5 pr-2 pl-3 transition-colors hover:bg-canvas">
      <span className="grid size-8 shrink-0 place-items-center rounded-md border bg-canvas text-muted max-sm:hidden">
        <Network aria-hidden />
      </span>
      <div className="flex min-w-0 grow gap-x-4 gap-y-0.5 max-md:flex-col md:items-center">
        <div className="min-w-0 grow">
          <div className="flex items-center gap-2">
            <Link
              href={`/trees/${tree.id}`}
              prefetch={false}
              className="truncate font-medium outline-none after:absolute after:inset-0 after:rounded-lg after:outline-accent after:-outline-offset-2 focus-visible:after:outline-2"
            >
              {tree.name}
            </Link>
            <Problems {...tree} />
          </div>
          {tree.description && <p className="truncate text-muted text-xs">{tree.description}</p>}
        </div>
        <div className="flex shrink-0 gap-3 text-muted text-xs">
          <span className="md:text-right">{describeSize(tree)}</span>
          <RelativeTime at={tree.savedAt} className="md:w-22 md:text-right" />
        </div>
      </div>
      <DropdownMenu
        trigger={
          <Button
            variant="ghost"
            icon={Ellipsis}
            aria-label={`Actions for ${tree.name}`}
            className="relative w-7 px-0"
          />
        }
      >
        <MenuItem icon={Activity} onSelect={() => router.push(`/runs?tree=${tree.id}`)}>
          See its runs
        </MenuItem>
        <MenuItem icon={Pencil} needs="build" onSelect={() => onAction('rename')}>
          Rename…
        </MenuItem>
        <MenuItem icon={CopyPlus} needs="build" onSelect={() => onAction('duplicate')}>
          Duplicate
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => onAction('export')}>
          Export YAML
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={tree.archived ? ArchiveRestore : Archive} needs="build" onSelect={() => onAction('archive')}>
          {tree.archived ? 'Bring back' : 'Archive'}
        </MenuItem>
        <MenuItem icon={Trash2} needs="build" danger onSelect={() => onAction('remove')}>
          Delete…
        </MenuItem>
      </DropdownMenu>
    </li>
  )
}

function Problems({ empty, errors, warnings }: TreeListing) {
  if (empty || errors + warnings === 0) return null
  return errors > 0 ? (
    <Badge tone="failed" icon={CircleX}>
      {formatCount(errors + warnings, 'problem')}
    </Badge>
  ) : (
    <Badge tone="waiting" icon={TriangleAlert}>
      {formatCount(warnings, 'warning')}
    </Badge>
  )
}
