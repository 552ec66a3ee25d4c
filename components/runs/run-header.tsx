'use client'

import { useMutation } from '@tanstack/react-query'
import { Ban, GitBranch, History, Network, RotateCw } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import { useState } from 'react'
import { formatCost, formatCount, formatDollars, formatDuration } from '@/server/core/format'
import { elapsed } from '@/server/core/run/account'
import { rootBrief } from '@/server/core/run/lookup'
import { statusOf } from '@/server/core/run/status'
import { excerpt } from '@/server/core/run/text'
import { causeOf } from '@/server/core/views/cause'
import { runUsage, unpricedModels } from '@/server/core/views/cost'
import { RunAsCase } from '../evals/run-as-case'
import { RunMenu } from '../run-list/run-menu'
import { useCommands } from '../shell/commands'
import { PageHeader } from '../shell/page-header'
import { useTRPC } from '../shell/trpc'
import { Badge } from '../ui/badge'
import { Button } from '../ui/button'
import { ConfirmDialog } from '../ui/confirm-dialog'
import { RehearsalBadge } from '../ui/rehearsal-badge'
import { StatusBadge } from '../ui/status'
import { ActionLabel } from './action-label'
import { CompareButton } from './compare/compare-button'
import { ForkButton } from './fork/fork-button'
import { useNextRun } from './use-next-run'
import { useIsReplay, useRun, useWholeRun } from './use-run'
import { useRunClock } from './use-run-clock'
import { useSelection } from './use-selection'

export const RUNS_LINK = { label: 'Runs', href: '/runs' }

export function RunHeader() {
  const { state } = useRun()
  const isReplay = useIsReplay()
  const whole = useWholeRun()
  const router = useRouter()
  const { runId, request, rehearsal, source, setup } = state.start
  const tree = (
    <>
      <Network aria-hidden />
      <span className="truncate">{setup.tree.name}</span>
    </>
  )
  return (
    <PageHeader
      title={excerpt(request, 200)}
      parent={RUNS_LINK}
      details={
        <>
          <span role="status" aria-label="Run status" className="flex">
            <StatusBadge status={state.isQueued ? 'queued' : statusOf(state)} />
          </span>
          {isReplay && (
            <Badge tone="accent" icon={History} title="The run as it stood at an earlier time">
              Replay
            </Badge>
          )}
          {state.fork && <Badge icon={GitBranch}>Fork</Badge>}
          {rehearsal && <RehearsalBadge />}
          {source ? (
            <Link
              href={`/trees/${source.treeId}`}
              prefetch={false}
              title={`Ran revision ${source.revision}`}
              className="flex max-w-48 items-center gap-1 rounded-sm hover:text-ink hover:underline"
            >
              {tree}
            </Link>
          ) : (
            <span className="flex max-w-48 items-center gap-1">{tree}</span>
          )}
        </>
      }
    >
      <Figures />
      <RunAsCase state={whole.state} />
      {!state.start.evalCase && <Fork />}
      <CompareButton />
      {whole.state.end ? <RunAgain /> : <Cancel />}
      <RunMenu run={{ id: runId, status: statusOf(whole.state) }} onDeleted={() => router.push(RUNS_LINK.href)} />
    </PageHeader>
  )
}

function Figures() {
  const { state } = useRun()
  const { account } = rootBrief(state)
  const usage = runUsage(state)
  const now = useRunClock()
  return (
    <p className="mr-2 flex flex-wrap items-center gap-x-3 max-sm:text-xs sm:gap-x-4 text-muted tabular-nums">
      {unpricedModels(state).length > 0 ? (
        <span>
          Cost <span className="text-ink">{formatCost(usage)}</span>
          {usage.unpriced && <span className="max-lg:hidden">, so only the other limits hold</span>}
        </span>
      ) : (
        <span title={usage.estimated && 'An estimate: some calls were aborted, or reported no usage.'}>
          <span className="text-ink">{formatCost(usage)}</span> of {formatDollars(state.limits.cost)}
        </span>
      )}
      <span className="max-sm:hidden">{formatCount(usage.modelCalls, 'call')}</span>
      <span title="Working time: without downtime, and without waits for a person." className="min-w-9">
        {formatDuration(elapsed(state, account, now))}
      </span>
    </p>
  )
}

/** From the selected handoff, or else from where the run's trouble began. */
function Fork() {
  const view = useRun()
  const { brief: selected, showFork } = useSelection()
  const brief = view.state.briefs.get(selected ?? 0) ?? causeOf(view) ?? rootBrief(view.state)
  useCommands('Run', [
    { title: 'Fork from this handoff', icon: GitBranch, needs: 'build', shortcut: 'f', run: () => showFork(brief.id) },
  ])
  return (
    <ForkButton brief={brief} shortcut="f">
      <ActionLabel>Fork</ActionLabel>
    </ForkButton>
  )
}

function Cancel() {
  const id = useRun().state.start.runId
  const [asking, setAsking] = useState(false)
  const cancel = useMutation(useTRPC().runs.cancel.mutationOptions({ onSettled: () => setAsking(false) }))
  useCommands('Run', [{ title: 'Cancel the run', icon: Ban, needs: 'build', run: () => setAsking(true) }])
  return (
    <>
      <Button icon={Ban} needs="build" onClick={() => setAsking(true)}>
        <ActionLabel>Cancel</ActionLabel>
      </Button>
      {asking && (
        <ConfirmDialog
          title="Cancel this run?"
          description="All its work stops, and it cannot be resumed. A write that was already sent is left to finish."
          action="Cancel the run"
          busy={cancel.isPending}
          onConfirm={() => cancel.mutate({ id })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}

function RunAgain() {
  const { request, attachments, continues, source } = useRun().state.start
  const { start, busy } = useNextRun()
  const run = () => start({ request, attachments, continues })
  useCommands('Run', [{ title: 'Run again', icon: RotateCw, needs: 'build', disabled: busy, run }])
  return (
    <Button
      icon={RotateCw}
      needs="build"
      busy={busy}
      tooltip={`A new run of the same request${source ? ', on the tree as it is now' : ''}`}
      onClick={run}
    >
      <ActionLabel>Run again</ActionLabel>
    </Button>
  )
}
