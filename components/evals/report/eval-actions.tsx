'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import { CircleStop, Download, Ellipsis, Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState } from 'react'
import type { CaseReport } from '@/server/core/evals/eval'
import { writeJunit } from '@/server/core/evals/junit'
import { writeResults } from '@/server/core/evals/write-csv'
import { useTRPC } from '../../shell/trpc'
import { Button, IconButton } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { downloadText } from '../../ui/download'
import { DropdownMenu, MenuItem } from '../../ui/dropdown-menu'
import { type Eval, evalsPath } from '../labels'

export function EvalActions({ of, results = [] }: { of: Eval; results?: CaseReport[] }) {
  const { id, status, source } = of
  const trpc = useTRPC()
  const queryClient = useQueryClient()
  const router = useRouter()
  const [isDeleting, setIsDeleting] = useState(false)
  const stop = useMutation(
    trpc.evals.stop.mutationOptions({
      onSettled: () => queryClient.invalidateQueries(trpc.evals.get.queryFilter({ id })),
    }),
  )
  const remove = useMutation(
    trpc.evals.delete.mutationOptions({
      onSuccess() {
        queryClient.removeQueries(trpc.evals.list.pathFilter())
        router.replace(evalsPath(source?.treeId, 'results'))
      },
    }),
  )
  if (status === 'running') {
    return (
      <Button
        icon={CircleStop}
        needs="build"
        busy={stop.isPending}
        tooltip="It can be resumed"
        onClick={() => stop.mutate({ id })}
      >
        Stop
      </Button>
    )
  }
  return (
    <>
      <DropdownMenu trigger={<IconButton icon={Ellipsis} label="More for this eval" />}>
        <MenuItem icon={Download} onSelect={() => downloadText(`eval-${id}.csv`, writeResults(results))}>
          Download as CSV
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => downloadText(`eval-${id}.xml`, writeJunit(of, results))}>
          Download as JUnit XML
        </MenuItem>
        <MenuItem danger icon={Trash2} needs="build" onSelect={() => setIsDeleting(true)}>
          Delete…
        </MenuItem>
      </DropdownMenu>
      {isDeleting && (
        <ConfirmDialog
          title="Delete this eval?"
          description="Its score and the traces of its runs are deleted for good. The tree’s cases stay."
          action="Delete"
          busy={remove.isPending || remove.isSuccess}
          onConfirm={() => remove.mutate({ id })}
          onClose={() => setIsDeleting(false)}
        />
      )}
    </>
  )
}
