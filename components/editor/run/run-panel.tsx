import { useMutation } from '@tanstack/react-query'
import { ArrowUpRight } from 'lucide-react'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import { formatCost, formatCount } from '@/server/core/format'
import { outputOf, summarize } from '@/server/core/run/status'
import { shownStatus } from '@/server/core/run/summary'
import { nodeStatus } from '@/server/core/views/activity'
import type { RunView } from '@/server/core/views/run-view'
import { EscalationCard } from '../../inbox/escalation-card'
import { QueuedNotice } from '../../runs/queued-notice'
import { useWatchedRun } from '../../runs/use-run'
import { useTRPC } from '../../shell/trpc'
import { Button, ButtonLink } from '../../ui/button'
import { CopyButton } from '../../ui/copy-button'
import { Markdown } from '../../ui/markdown'
import { Notice } from '../../ui/notice'
import { RehearsalBadge } from '../../ui/rehearsal-badge'
import { Spinner } from '../../ui/spinner'
import { StatusBadge } from '../../ui/status'
import { BoardPanel } from '../board/board-panel'
import { useEditor } from '../editor'

/** Lights up the cards with a run, and shows what it asks and answers. */
export function RunPanel({ runId }: { runId: string }) {
  const editor = useEditor()
  const { store, view, error } = useWatchedRun(runId)
  const seq = useStore(store, (snapshot) => snapshot.seq)

  useEffect(() => {
    if (!view || seq === 0) return
    const touched = [...view.tallies].filter(([name, { briefs }]) => briefs.length > 0 || view.state.down.has(name))
    editor.view.setState({ activities: new Map(touched.map(([name]) => [name, nodeStatus(view, name).activity])) })
    return () => editor.view.setState({ activities: undefined })
  }, [editor, view, seq])

  const [waiting] = view?.state.openEscalations.values() ?? []
  const output = view && outputOf(view.state)
  const reason = error?.message ?? view?.state.end?.reason
  return (
    <BoardPanel
      label="Run"
      heading={view ? <Heading view={view} /> : !error && <Spinner />}
      onClose={() => editor.view.setState({ runId: undefined })}
    >
      {reason && <Notice tone="failed">{reason}</Notice>}
      {view?.state.isQueued && <QueuedNotice />}
      {view && waiting && <EscalationCard escalation={waiting.escalation} isRehearsal={view.state.start.rehearsal} />}
      {output !== undefined && (
        <div className="flex items-start gap-2">
          <Markdown text={output} className="min-w-0 grow" />
          <CopyButton size="sm" text={output} label="Copy the answer" />
        </div>
      )}
    </BoardPanel>
  )
}

function Heading({ view }: { view: RunView }) {
  const { id, status, queued, request, rehearsal, usage, endedAt } = summarize(view.state)
  const cancel = useMutation(useTRPC().runs.cancel.mutationOptions())
  return (
    <>
      <StatusBadge status={shownStatus({ status, queued })} />
      {rehearsal && <RehearsalBadge />}
      <h2 className="min-w-0 grow basis-24 truncate font-medium">{request}</h2>
      <p className="text-muted text-xs tabular-nums">
        {formatCount(usage.modelCalls, 'call')}
        {!rehearsal && ` · ${formatCost(usage)}`}
      </p>
      {endedAt === undefined && (
        <Button size="sm" needs="build" busy={cancel.isPending} onClick={() => cancel.mutate({ id })}>
          Cancel the run
        </Button>
      )}
      <ButtonLink size="sm" icon={ArrowUpRight} href={`/runs/${id}`} prefetch={false}>
        Open the run
      </ButtonLink>
    </>
  )
}
