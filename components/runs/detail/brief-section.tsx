'use client'

import { briefById } from '@/server/core/run/lookup'
import { attachmentsOf } from '@/server/core/run/prompts/opening'
import type { Brief } from '@/server/core/run/state'
import { sourcesOf } from '@/server/core/views/story'
import { TextButton } from '../../ui/text-button'
import { ForkButton } from '../fork/fork-button'
import { useRunView } from '../use-run'
import { useSelection } from '../use-selection'
import { Attachments } from './attachments'
import { BriefList } from './brief-list'
import { LongText } from './long-text'
import { Facts, Section } from './section'

/** What was asked, with what, and why. */
export function BriefSection({ brief }: { brief: Brief }) {
  const view = useRunView()
  const { state } = view
  const { selectBrief } = useSelection()
  const { order, parent, replaces, repeats } = brief
  const used = sourcesOf(view, brief)
  const names = attachmentsOf(brief)
  const files = state.start.attachments?.filter(({ name }) => names.includes(name)) ?? []
  const hasOwnName = parent && brief.role === 'work' && order.name !== order.node
  const text = (words?: string) => words && <LongText text={words} preview={300} />
  return (
    <Section
      title="Brief"
      aside={
        <>
          {hasOwnName && <code className="truncate">{order.name}</code>}
          <ForkButton size="sm" brief={brief}>
            Edit and fork
          </ForkButton>
        </>
      }
    >
      <LongText text={brief.task.trimEnd()} />
      <Facts
        facts={{
          Inputs: text(brief.inputs),
          Constraints: text(order.constraints),
          Expected: text(order.expect),
          Uses: used.length > 0 && <BriefList briefs={used} />,
          After: order.after !== undefined && <BriefList briefs={[briefById(state, order.after)]} />,
          [order.supervisorBrief === 'used' ? 'Background' : 'Passed on']: parent && order.supervisorBrief && (
            <TextButton onClick={() => selectBrief(parent.id)}>The whole brief of {parent.node.name}</TextButton>
          ),
          Attachments: files.length > 0 && <Attachments files={files} />,
          Replaces: replaces && <BriefList briefs={[replaces]} />,
          Repeats: repeats && <BriefList briefs={[repeats]} />,
          Why: text(order.reason),
        }}
      />
    </Section>
  )
}
