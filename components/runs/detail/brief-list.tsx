'use client'

import type { ReactNode } from 'react'
import type { Brief } from '@/server/core/run/state'
import { byId, CappedList } from '../../ui/capped-list'
import { BriefLabel } from '../brief-label'
import { DraftLine } from '../draft'
import { useRunView } from '../use-run'
import { useSelection } from '../use-selection'

/** Handoffs, a line each. */
export function BriefList({ briefs }: { briefs: readonly Brief[] }) {
  return (
    <CappedList items={briefs} keyOf={byId}>
      {(brief) => (
        <BriefButton brief={brief}>
          <DraftLine brief={brief} className="text-xs" />
        </BriefButton>
      )}
    </CappedList>
  )
}

/** A line that selects a handoff. `children` follow its name. */
export function BriefButton({ brief, children }: { brief: Brief; children: ReactNode }) {
  const { state } = useRunView()
  const { selectBrief } = useSelection()
  return (
    <button
      type="button"
      onClick={() => selectBrief(brief.id)}
      className="-mx-1.5 -my-px flex h-6.5 w-[calc(100%+0.75rem)] cursor-pointer items-center gap-1.5 rounded-md px-1.5 text-left hover:bg-ink/5"
    >
      <BriefLabel state={state} brief={brief} />
      {children}
    </button>
  )
}
