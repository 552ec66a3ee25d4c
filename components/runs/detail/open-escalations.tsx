'use client'

import dynamic from 'next/dynamic'
import { permissionToDecide } from '@/server/core/accounts/roles'
import type { EscalationRecord } from '@/server/core/run/state'
import { byId, CappedList } from '../../ui/capped-list'
import { useWhyNot } from '../../ui/permissions'
import { Skeleton } from '../../ui/skeleton'
import { useIsReplay, useRunView } from '../use-run'
import { Section } from './section'
import { EscalationEntry } from './steps/escalation-entry'

// Its forms bring the schema validator, which most runs never need.
const EscalationCard = dynamic(async () => (await import('../../inbox/escalation-card')).EscalationCard, {
  loading: () => <Skeleton className="h-36" />,
})

export function OpenEscalations({ records }: { records: readonly EscalationRecord[] }) {
  const isReplay = useIsReplay()
  const isRehearsal = useRunView().state.start.rehearsal
  const whyNot = useWhyNot()
  if (records.length === 0) return null
  const isForYou =
    !isReplay && records.some(({ escalation }) => !whyNot(permissionToDecide(escalation.kind, isRehearsal)))
  return (
    <Section title={isForYou ? 'Waiting for you' : 'Waiting for a person'}>
      <CappedList items={records} first={5} keyOf={byId} className={isReplay ? undefined : 'gap-3'}>
        {(record) =>
          isReplay ? (
            <EscalationEntry record={record} />
          ) : (
            <EscalationCard escalation={record.escalation} isRehearsal={isRehearsal} />
          )
        }
      </CappedList>
    </Section>
  )
}
