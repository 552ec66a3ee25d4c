'use client'

import Link from 'next/link'
import { formatCount } from '@/server/core/format'
import { rootBrief } from '@/server/core/run/lookup'
import type { RunState, Write } from '@/server/core/run/state'
import { outputOf } from '@/server/core/run/status'
import { answeredAlone } from '@/server/core/views/activity'
import { causeOf } from '@/server/core/views/cause'
import { rejectedWrites, sentWrites } from '@/server/core/views/story'
import { CopyButton } from '../../ui/copy-button'
import { Notice } from '../../ui/notice'
import { RelativeTime } from '../../ui/relative-time'
import { AloneBadge } from '../alone-badge'
import { ForkOrigin } from '../fork/fork-origin'
import { QueuedNotice } from '../queued-notice'
import { useRun } from '../use-run'
import { AtWork } from './at-work'
import { Attachments } from './attachments'
import { CauseSection } from './cause-section'
import { Crashes } from './crashes'
import { LimitMeters } from './limit-meters'
import { LongText } from './long-text'
import { OpenEscalations } from './open-escalations'
import { PlanSection } from './plan-section'
import { PolicyChanges } from './policy-changes'
import { Facts, Section } from './section'
import { Spending } from './spending'
import { WriteList } from './write-list'

/** The run as a whole. What matters most now comes first: a decision to make, a failure, or the answer. */
export function RunOverview() {
  const view = useRun()
  const { state } = view
  const { start, fork, end } = state
  const cause = causeOf(view)
  return (
    <>
      <OpenEscalations records={[...state.openEscalations]} />
      {state.isQueued && (
        <Section title="Queued">
          <QueuedNotice />
        </Section>
      )}
      {end?.status === 'succeeded' && <Answer state={state} />}
      {end && end.status !== 'succeeded' && (
        <Section title="Outcome">
          <Notice
            tone={end.status === 'failed' ? 'failed' : 'neutral'}
            title={end.status === 'failed' ? 'The run failed' : 'The run was cancelled'}
          >
            <LongText text={end.reason ?? ''} />
          </Notice>
        </Section>
      )}
      {cause?.parent && <CauseSection cause={cause} />}
      <Writes title="Rejected writes" writes={rejectedWrites(state)} />
      <Writes title="Writes" writes={sentWrites(state)} />
      {fork && <ForkOrigin fork={fork} />}
      <Section title="Request" aside={<RelativeTime at={(fork ?? start).at} />}>
        <LongText text={start.request} />
        <Facts
          facts={{
            [fork ? 'Forked by' : 'Started by']: (fork ?? start).by,
            Attachments: start.attachments?.length ? <Attachments files={start.attachments} /> : undefined,
            Follows: start.continues && (
              <Link href={`/runs/${start.continues}`} className="rounded-sm font-medium text-accent hover:underline">
                The run before
              </Link>
            ),
          }}
        />
      </Section>
      <PlanSection supervisor={rootBrief(state)} />
      <AtWork state={state} />
      <LimitMeters />
      <Spending />
      <Crashes crashes={state.crashes} />
      <PolicyChanges changes={view.policyChanges} />
    </>
  )
}

function Answer({ state }: { state: RunState }) {
  const answer = outputOf(state) ?? ''
  const rejected = rejectedWrites(state).length
  return (
    <Section
      title="Answer"
      aside={
        <>
          {answeredAlone(rootBrief(state)) && <AloneBadge />}
          <CopyButton size="sm" label="Copy the answer" text={answer} className="-mr-1.5" />
        </>
      }
    >
      {state.start.rehearsal && <Notice tone="rehearsal">This was a rehearsal, so the answer is a placeholder.</Notice>}
      {rejected > 0 && (
        <Notice tone="waiting">
          {formatCount(rejected, 'write was', 'writes were')} rejected and did not happen. See below.
        </Notice>
      )}
      <LongText as="markdown" text={answer} preview={8000} />
    </Section>
  )
}

function Writes({ title, writes }: { title: string; writes: readonly Write[] }) {
  if (writes.length === 0) return null
  return (
    <Section title={title}>
      <WriteList writes={writes} />
    </Section>
  )
}
