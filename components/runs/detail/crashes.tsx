import { Zap } from 'lucide-react'
import type { EventOf } from '@/server/core/run/events'
import { CappedList } from '../../ui/capped-list'
import { CrashOutcome, describeCrash } from '../crash-outcome'
import { Entry } from './entry'
import { LongText } from './long-text'
import { Section } from './section'

type Crash = EventOf<'node.crashed'>

export function Crashes({ crashes }: { crashes: readonly Crash[] }) {
  if (crashes.length === 0) return null
  return (
    <Section title="Crashes">
      <CappedList items={crashes} keyOf={({ seq }) => seq}>
        {(crash) => <CrashEntry crash={crash} />}
      </CappedList>
    </Section>
  )
}

export function CrashEntry({ crash }: { crash: Crash }) {
  return (
    <Entry icon={Zap} tone="failed" title={describeCrash(crash)} at={crash.at}>
      <LongText text={crash.reason} />
      <CrashOutcome crash={crash} />
    </Entry>
  )
}
