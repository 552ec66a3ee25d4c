'use client'

import { Download, Ellipsis, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { RunSummary } from '@/server/core/run/summary'
import { IconButton } from '../ui/button'
import { DropdownMenu, MenuItem } from '../ui/dropdown-menu'
import { DeleteRuns } from './delete-runs'

type Run = Pick<RunSummary, 'id' | 'status'>

export function hasEnded({ status }: Run): boolean {
  return status !== 'running' && status !== 'waiting'
}

export function RunMenu({ run, onDeleted }: { run: Run; onDeleted?(): void }) {
  const [deleting, setDeleting] = useState(false)
  return (
    <>
      <DropdownMenu
        trigger={<IconButton icon={Ellipsis} label="More for this run" className="relative aspect-square px-0" />}
      >
        <MenuItem icon={Download} onSelect={() => window.open(`/api/v1/runs/${run.id}/download`)}>
          Download as JSON Lines
        </MenuItem>
        <MenuItem danger icon={Trash2} needs="manage" disabled={!hasEnded(run)} onSelect={() => setDeleting(true)}>
          {hasEnded(run) ? 'Delete…' : 'Delete, once it has ended'}
        </MenuItem>
      </DropdownMenu>
      {deleting && <DeleteRuns ids={[run.id]} onDeleted={onDeleted} onClose={() => setDeleting(false)} />}
    </>
  )
}
