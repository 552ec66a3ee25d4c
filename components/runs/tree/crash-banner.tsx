'use client'

import { X, Zap } from 'lucide-react'
import { useState } from 'react'
import { IconButton } from '../../ui/button'
import { CrashOutcome, describeCrash } from '../crash-outcome'
import { useRunSummary } from '../use-run'

/** The latest crash of a live run, and what its supervisors did about it. */
export function CrashBanner() {
  const crash = useRunSummary(({ state }) => (state.end ? undefined : state.crashes.at(-1)))
  const [dismissed, setDismissed] = useState<number>()
  return (
    <div role="status" aria-label="Latest crash">
      {crash && crash.seq !== dismissed && (
        <div key={crash.seq} className="flex animate-appear items-start gap-2 border-t bg-failed/5 py-1.5 pr-2 pl-3">
          <Zap aria-hidden className="mt-1.25 text-failed" />
          <div className="flex min-h-6 min-w-0 grow flex-wrap items-center gap-x-4">
            <p className="wrap-anywhere font-medium">{describeCrash(crash)}</p>
            <CrashOutcome crash={crash} />
          </div>
          <IconButton size="sm" icon={X} label="Dismiss" onClick={() => setDismissed(crash.seq)} />
        </div>
      )}
    </div>
  )
}
