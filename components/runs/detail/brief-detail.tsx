'use client'

import { Info, ScrollText } from 'lucide-react'
import { useMemo } from 'react'
import { formatCount, formatDuration } from '@/server/core/format'
import { elapsed } from '@/server/core/run/account'
import type { Brief } from '@/server/core/run/state'
import { activityOf, answeredAlone } from '@/server/core/views/activity'
import { type Fate, fatesOf } from '@/server/core/views/fate'
import { historyOf } from '@/server/core/views/run-view'
import { callsOf, storyOf } from '@/server/core/views/story'
import { Badge } from '../../ui/badge'
import { Button, IconButton } from '../../ui/button'
import { byId, byPlace, CappedList } from '../../ui/capped-list'
import { TextButton } from '../../ui/text-button'
import { AloneBadge } from '../alone-badge'
import { useRun } from '../use-run'
import { useRunClock } from '../use-run-clock'
import { useSelection } from '../use-selection'
import { BriefList } from './brief-list'
import { BriefSection } from './brief-section'
import { describeUsage } from './describe-usage'
import { DetailHeading } from './detail-heading'
import { LongText } from './long-text'
import { OpenEscalations } from './open-escalations'
import { PlanSection } from './plan-section'
import { ResultSection } from './result-section'
import { Revisions } from './revisions'
import { Section } from './section'
import { StepEntry } from './steps/step-entry'

/** All that the journal holds on one handoff. */
export function BriefDetail({ brief }: { brief: Brief }) {
  const { heldBy } = brief.attempt ?? {}
  const open = new Set([...brief.escalations.filter(({ end }) => !end), ...(heldBy ? [heldBy] : [])])
  return (
    <>
      <Heading brief={brief} />
      <OpenEscalations records={[...open]} />
      <BriefSection brief={brief} />
      <ResultSection brief={brief} />
      <Revisions brief={brief} />
      <Decision brief={brief} />
      <PlanSection supervisor={brief} />
      <Story brief={brief} />
    </>
  )
}

function Heading({ brief }: { brief: Brief }) {
  const { state } = useRun()
  const now = useRunClock()
  const { selectNode } = useSelection()
  const { node, role, attempts, corrections, account } = brief
  return (
    <DetailHeading
      node={node}
      activity={activityOf(state, brief)}
      facts={[
        attempts.at(-1)?.model,
        attempts.length > 1 && formatCount(attempts.length, 'attempt'),
        corrections.length > 0 && formatCount(corrections.length, 'revision'),
        attempts.length > 0 && formatDuration(elapsed(state, account, now)),
        ...describeUsage(account.usage),
      ]}
    >
      {node.kind === 'supervisor' && <Badge>{node.mode}</Badge>}
      {role !== 'work' && <Badge>{role}</Badge>}
      {answeredAlone(brief) && <AloneBadge />}
      <IconButton
        size="sm"
        icon={Info}
        label="This node’s handoffs, crashes and settings"
        onClick={() => selectNode(node.name)}
      />
    </DetailHeading>
  )
}

const FATES: Record<Fate['kind'], string> = {
  'sent-back': 'sent a result back',
  used: 'gave the result to',
  replaced: 'replaced it with',
  forwarded: 'handed the result up unchanged',
  joined: 'joined the result with the others',
  answered: 'wrote its own answer',
}

function Decision({ brief }: { brief: Brief }) {
  const { selectBrief } = useSelection()
  const { parent } = brief
  const fates = fatesOf(brief)
  if (!parent || fates.length === 0) return null
  return (
    <Section title="Decision">
      <CappedList items={fates} keyOf={byPlace} className="gap-2">
        {({ kind, briefs, reason }) => (
          <div className="flex flex-col gap-0.5">
            <p>
              <TextButton onClick={() => selectBrief(parent.id)}>{parent.node.name}</TextButton> {FATES[kind]}
            </p>
            {briefs.length > 0 && <BriefList briefs={briefs} />}
            {reason && <LongText text={reason} className="border-line-strong border-l-2 pl-2.5 text-muted" />}
          </div>
        )}
      </CappedList>
    </Section>
  )
}

function Story({ brief }: { brief: Brief }) {
  const view = useRun()
  const { showCall } = useSelection()
  const { length } = historyOf(view, brief)
  // biome-ignore lint/correctness/useExhaustiveDependencies: the view changes in place, and the story with its history
  const steps = useMemo(() => storyOf(view, brief), [view, brief, length])
  const lastCall = callsOf(brief).at(-1)
  if (steps.length === 0) return null
  return (
    <Section
      title="What happened"
      aside={
        lastCall && (
          <Button size="sm" icon={ScrollText} onClick={() => showCall(lastCall.id)}>
            Exact prompt
          </Button>
        )
      }
    >
      <CappedList items={steps} first={45} last={15} keyOf={byId} className="mt-1">
        {(step) => <StepEntry brief={brief} step={step} />}
      </CappedList>
    </Section>
  )
}
