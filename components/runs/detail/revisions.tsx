'use client'

import type { Brief } from '@/server/core/run/state'
import { type Revision, revisionsOf } from '@/server/core/views/revisions'
import { byId, CappedList } from '../../ui/capped-list'
import { TextDiff } from '../text-diff'
import { useRunView } from '../use-run'
import { LongText } from './long-text'
import { Section } from './section'

/** What changed from each result to the next, and why. */
export function Revisions({ brief }: { brief: Brief }) {
  const revisions = revisionsOf(useRunView(), brief)
  if (revisions.length === 0) return null
  return (
    <Section title="Revisions">
      <CappedList items={revisions} first={5} keyOf={byId} className="gap-3">
        {(revision) => {
          const [title, reason] = explain(brief, revision)
          return (
            <div className="flex flex-col gap-1.5">
              <p className="font-medium">{title}</p>
              {reason && (
                <LongText text={reason} preview={300} className="border-line-strong border-l-2 pl-2.5 text-muted" />
              )}
              <TextDiff before={revision.before.text} after={revision.after.text} />
            </div>
          )
        }}
      </CappedList>
    </Section>
  )
}

function explain({ parent }: Brief, { before, cause }: Revision): [title: string, reason?: string] {
  if (cause.type === 'brief.issued') return ['Against the handoff that it replaces', cause.reason]
  if (cause.type === 'brief.reset') return ['Redone in a fresh context', cause.reason]
  if (cause.by === 'supervisor') return [`After ${parent?.node.name} sent it back`, cause.corrections]
  return [
    'After a failed check',
    before.checks.flatMap(({ outcome, detail }) => (outcome === 'failed' && detail) || []).join('\n'),
  ]
}
