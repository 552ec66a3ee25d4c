'use client'

import type { Brief } from '@/server/core/run/state'
import { planOf } from '@/server/core/views/plan'
import { needsOf } from '@/server/core/views/story'
import { byId, CappedList } from '../../ui/capped-list'
import { DraftLine } from '../draft'
import { percent } from '../timeline/track'
import { useRunView } from '../use-run'
import { BriefButton } from './brief-list'
import { LongText } from './long-text'
import { Section } from './section'

const MOST_NEEDS = 3

/** A supervisor's subtasks, with its reason for each batch and how far they have come. */
export function PlanSection({ supervisor }: { supervisor: Brief }) {
  const { steps, done, underWay, waiting, setBack } = planOf(supervisor)
  if (steps.length === 0) return null
  const shares = {
    'bg-succeeded': done,
    'hatched text-running': underWay,
    'hatched text-waiting': waiting,
    'bg-failed': setBack,
  }
  const progress = `${done.toLocaleString('en')} of ${steps.length.toLocaleString('en')} done`
  return (
    <Section title="Plan" aside={<span className="tabular-nums">{progress}</span>}>
      <div aria-hidden className="flex h-1.5 gap-px overflow-hidden rounded-full bg-subtle">
        {Object.entries(shares).map(
          ([look, count]) =>
            count > 0 && <span key={look} style={{ width: percent(count / steps.length) }} className={look} />,
        )}
      </div>
      <CappedList items={steps} keyOf={byId}>
        {(step, index) => {
          const { reason } = step.order
          return (
            <>
              {reason && reason !== steps[index - 1]?.order.reason && (
                <LongText text={reason} preview={200} className="py-1 text-muted" />
              )}
              <BriefButton brief={step}>
                <DraftLine brief={step} className="text-xs" />
                <Needs brief={step} />
              </BriefButton>
            </>
          )
        }}
      </CappedList>
    </Section>
  )
}

function Needs({ brief }: { brief: Brief }) {
  const needs = needsOf(useRunView(), brief)
  if (needs.length === 0) return null
  return (
    <span className="ml-auto max-w-[45%] shrink-0 truncate rounded-sm bg-subtle px-1.5 text-muted text-xs leading-5">
      after {needs.length > MOST_NEEDS ? `${needs.length} others` : needs.map(({ node }) => node.name).join(', ')}
    </span>
  )
}
