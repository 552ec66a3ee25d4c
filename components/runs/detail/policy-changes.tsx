import { ShieldAlert } from 'lucide-react'
import type { EventOf, ToolPolicy } from '@/server/core/run/events'
import { CappedList } from '../../ui/capped-list'
import { Entry } from './entry'
import { Section } from './section'

const EFFECTS = { read: 'a read', idempotent: 'a write that is safe to repeat', write: 'a write' }

export function PolicyChanges({ changes }: { changes: readonly EventOf<'policies.changed'>[] }) {
  if (changes.length === 0) return null
  return (
    <Section title="Changes to tools">
      <CappedList items={changes} keyOf={({ seq }) => seq}>
        {({ at, policies }) => (
          <Entry icon={ShieldAlert} title="The operator’s settings changed" at={at}>
            {Object.entries(policies).map(([tool, policy]) => (
              <p key={tool} className="wrap-anywhere">
                <code className="text-xs">{tool}</code> is now {EFFECTS[policy.effect]}, and {approvalOf(policy)}.
              </p>
            ))}
          </Entry>
        )}
      </CappedList>
    </Section>
  )
}

function approvalOf({ autoApprove }: ToolPolicy): string {
  if (typeof autoApprove === 'boolean') return autoApprove ? 'runs with no approval' : 'needs approval'
  return `needs approval unless its arguments fit ${JSON.stringify(autoApprove)}`
}
