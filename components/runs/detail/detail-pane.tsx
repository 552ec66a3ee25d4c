'use client'

import { ChevronRight, CircleCheck, Hand } from 'lucide-react'
import { formatCount } from '@/server/core/format'
import { lineage } from '@/server/core/run/lookup'
import type { Brief, RunState } from '@/server/core/run/state'
import { useCommands } from '../../shell/commands'
import { Button } from '../../ui/button'
import { useRun } from '../use-run'
import { useSelection } from '../use-selection'
import { BriefDetail } from './brief-detail'
import { FollowUp } from './follow-up'
import { NodeDetail } from './node-detail'
import { PromptDialog } from './prompt-dialog'
import { RunOverview } from './run-overview'

/** Named in the trail. An ellipsis stands for those further up, and leads to the nearest of them. */
const MOST_ABOVE = 2

export function DetailPane() {
  const { state } = useRun()
  const selection = useSelection()
  const brief = selection.brief === null ? undefined : state.briefs.get(selection.brief)
  const node = brief || selection.node === null ? undefined : state.nodes.get(selection.node)
  const showOverview = () => selection.selectBrief(null)
  useCommands('Run', [{ title: 'Show the overview and the answer', shortcut: 'o', run: showOverview }])

  return (
    <section aria-label="Details" className="flex size-full flex-col">
      <div className="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-4">
        {brief || node ? (
          <>
            <Trail brief={brief} />
            <News state={state} brief={brief} onPress={showOverview} />
          </>
        ) : (
          <h2 className="font-semibold">Overview</h2>
        )}
      </div>
      <div
        key={brief?.id ?? node?.name}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        {brief ? <BriefDetail brief={brief} /> : node ? <NodeDetail node={node} /> : <RunOverview />}
      </div>
      {!brief && !node && state.end && !state.start.evalCase && <FollowUp />}
      <PromptDialog />
    </section>
  )
}

/** The way back up: the overview, then each handoff above this one. */
function Trail({ brief }: { brief?: Brief }) {
  const { selectBrief } = useSelection()
  const above = brief?.parent
    ? lineage(brief.parent)
        .slice(0, MOST_ABOVE + 1)
        .reverse()
    : []
  return (
    <nav aria-label="Handoffs above" className="flex min-w-0 grow items-center gap-1 text-muted">
      <button type="button" onClick={() => selectBrief(null)} className="cursor-pointer rounded-sm hover:text-ink">
        Overview
      </button>
      {above.map(({ id, node }, index) => (
        <span key={id} className="flex min-w-8 items-center gap-1">
          <ChevronRight aria-hidden className="size-3" />
          <button
            type="button"
            aria-label={node.name}
            title={node.name}
            onClick={() => selectBrief(id)}
            className="cursor-pointer truncate rounded-sm hover:text-ink"
          >
            {above.length - index > MOST_ABOVE ? '…' : node.name}
          </button>
        </span>
      ))}
    </nav>
  )
}

/** What someone who is looking at a detail would otherwise miss. */
function News({ state, brief, onPress }: { state: RunState; brief?: Brief; onPress(): void }) {
  const elsewhere = [...state.openEscalations].filter((record) => record.brief !== brief).length
  if (elsewhere > 0) {
    return (
      <Button size="sm" icon={Hand} className="text-waiting" onClick={onPress}>
        {formatCount(elsewhere, 'escalation')}
      </Button>
    )
  }
  if (state.end?.status !== 'succeeded') return null
  return (
    <Button size="sm" icon={CircleCheck} className="[&>svg]:text-succeeded" onClick={onPress}>
      See the answer
    </Button>
  )
}
