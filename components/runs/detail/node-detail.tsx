'use client'

import { formatCount, formatDuration } from '@/server/core/format'
import { modelsOf } from '@/server/core/run/equipment'
import { callsModel } from '@/server/core/run/modes/rules-of'
import type { TreeNode } from '@/server/core/tree/tree'
import { nodeStatus } from '@/server/core/views/activity'
import { tallyOf } from '@/server/core/views/run-view'
import { useRun } from '../use-run'
import { BriefList } from './brief-list'
import { Crashes } from './crashes'
import { describeUsage } from './describe-usage'
import { DetailHeading } from './detail-heading'
import { LongText } from './long-text'
import { Facts, Section } from './section'

export function NodeDetail({ node }: { node: TreeNode }) {
  const view = useRun()
  const { state } = view
  const { name } = node
  const { briefs } = tallyOf(view, name)
  const { activity, restarts, usage } = nodeStatus(view, name)
  const supervisor = node.kind === 'supervisor' ? node : undefined
  const crashes = state.crashes.filter(
    (crash) => crash.node === name || crash.restartedBy === name || [...crash.stopped, ...crash.gaveUp].includes(name),
  )
  return (
    <>
      <DetailHeading
        node={node}
        activity={activity}
        facts={[
          formatCount(briefs.length, 'handoff'),
          restarts > 0 && formatCount(restarts, 'restart'),
          ...describeUsage(usage),
        ]}
      />
      <Section title="Handoffs">
        {briefs.length > 0 ? (
          <BriefList briefs={briefs} />
        ) : (
          <p className="text-muted">{state.end ? 'It was given no brief in this run.' : 'It has had no brief yet.'}</p>
        )}
      </Section>
      <Crashes crashes={crashes} />
      <Section title="Settings in this run">
        <Facts
          facts={{
            Description: node.description && <LongText text={node.description} />,
            Instructions: node.instructions && <LongText text={node.instructions.trimEnd()} />,
            Model: callsModel(node) && modelsOf(state, node).join(', then '),
            'Remote agent': node.kind === 'agent' && node.remote,
            Tools: node.tools.length > 0 && (
              <LongText text={node.tools.map(({ use }) => use).join(', ')} preview={300} />
            ),
            Mode: supervisor?.mode,
            Strategy:
              supervisor &&
              `${supervisor.strategy}, at most ${formatCount(supervisor.maxRestarts, 'restart')} in ${formatDuration(supervisor.restartWindow)}`,
            Restart: node.restart === 'temporary' && 'Never: it is temporary',
          }}
        />
      </Section>
    </>
  )
}
