import { useQuery } from '@tanstack/react-query'
import { RotateCcw } from 'lucide-react'
import { RadioGroup } from 'radix-ui'
import { useState } from 'react'
import { toast } from 'sonner'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { Dialog, DialogActions } from '../../ui/dialog'
import { ErrorState } from '../../ui/error-state'
import { RelativeTime } from '../../ui/relative-time'
import { SegmentedControl } from '../../ui/segmented-control'
import { Skeleton } from '../../ui/skeleton'
import { useDialog, useDocument, useEditor, useSaveState } from '../editor'
import { LineDiff } from './line-diff'

const PAGE_SIZE = 100

const COMPARISONS = [
  { value: 'previous', label: 'What it changed' },
  { value: 'now', label: 'What restoring would change' },
] as const

export function HistoryDialog() {
  const { close } = useDialog('history')
  return (
    <Dialog
      open
      onOpenChange={close}
      title="History"
      description="Each save is a revision. Restoring one adds a new revision, so nothing is lost."
      className="max-w-5xl"
    >
      <Revisions onRestored={close} />
    </Dialog>
  )
}

function Revisions({ onRestored }: { onRestored(): void }) {
  const { treeId: id, document } = useEditor()
  const trpc = useTRPC()
  const text = useDocument((state) => state.text)
  const latest = useSaveState((state) => state.revision)
  const [chosen = latest, choose] = useState<number>()
  const [against, setAgainst] = useState<'previous' | 'now'>('previous')
  const [shown, setShown] = useState(PAGE_SIZE)

  // A save can land while the dialog is open.
  const listing = useQuery({
    ...trpc.trees.revisions.queryOptions({ id }),
    refetchInterval: ({ state }) => ((state.data?.revisions[0]?.revision ?? latest) < latest ? 200 : false),
  })
  const revisions = listing.data?.revisions ?? []
  const textOf = (revision: number) =>
    trpc.trees.export.queryOptions({ id, revision }, { staleTime: Infinity, gcTime: 10_000 })
  const revision = useQuery(textOf(chosen))
  const previous = useQuery({ ...textOf(chosen - 1), enabled: chosen > 1 })
  const yaml = revision.data?.yaml
  const before = against === 'now' ? text : chosen > 1 ? previous.data?.yaml : ''
  const failed = [listing, revision, previous].find(({ error }) => error)

  function restore() {
    if (yaml === undefined) return
    document.replace(yaml)
    onRestored()
    toast(`Restored revision ${chosen}. Undo takes it back.`)
  }

  if (failed?.error)
    return <ErrorState title="The history did not load" error={failed.error} onRetry={failed.refetch} />
  return (
    <>
      <div className="flex h-[56vh] overflow-hidden rounded-lg border max-sm:flex-col">
        <div className="shrink-0 overflow-y-auto p-1 max-sm:max-h-32 max-sm:border-b sm:w-56 sm:border-r">
          <RadioGroup.Root
            aria-label="Revision"
            value={String(chosen)}
            onValueChange={(value) => choose(Number(value))}
          >
            {revisions.slice(0, shown).map(({ revision, savedAt, savedBy }) => (
              <RadioGroup.Item
                key={revision}
                autoFocus={revision === chosen}
                value={String(revision)}
                className="flex w-full flex-wrap items-center justify-between gap-x-2 rounded-md px-2 py-1.5 -outline-offset-2 hover:bg-subtle aria-checked:bg-accent/10 aria-checked:text-accent"
              >
                <span className="font-medium">Revision {revision}</span>
                <RelativeTime at={savedAt} className="text-muted text-xs" />
                <span className="wrap-anywhere basis-full text-left text-muted text-xs">by {savedBy}</span>
              </RadioGroup.Item>
            ))}
          </RadioGroup.Root>
          {revisions.length > shown && (
            <Button variant="ghost" className="w-full" onClick={() => setShown(shown + PAGE_SIZE)}>
              Show older
            </Button>
          )}
        </div>
        {yaml === undefined || before === undefined ? (
          <Skeleton className="m-3 grow" />
        ) : (
          <LineDiff key={`${chosen} ${against}`} before={before} after={yaml} />
        )}
      </div>
      <DialogActions>
        <SegmentedControl<typeof against>
          aria-label="Show"
          value={against}
          options={COMPARISONS}
          onChange={setAgainst}
          className="mr-auto"
        />
        <Button
          variant="primary"
          icon={RotateCcw}
          needs="build"
          busy={yaml === undefined}
          disabledReason={yaml === text && 'The tree is just like this now.'}
          onClick={restore}
        >
          Restore revision {chosen}
        </Button>
      </DialogActions>
    </>
  )
}
