import type { RunState } from '@/server/core/run/state'
import { byId, CappedList } from '../../ui/capped-list'
import { Draft, gistOf } from '../draft'
import { BriefButton } from './brief-list'
import { Section } from './section'

/** Each model call in flight, with its last lines. */
export function AtWork({ state }: { state: RunState }) {
  if (state.callsInFlight.size === 0) return null
  return (
    <Section title="Writing now">
      <CappedList items={[...state.callsInFlight.values()]} first={6} keyOf={byId} className="gap-2">
        {({ id, brief }) => (
          <>
            <BriefButton brief={brief}>
              <span className="truncate text-muted text-xs">{gistOf(brief)}</span>
            </BriefButton>
            <div className="mt-0.5 ml-1.5 flex max-h-15 flex-col justify-end overflow-hidden border-running/40 border-l pl-3.25 *:whitespace-normal *:leading-5">
              <Draft call={id} length={300} />
            </div>
          </>
        )}
      </CappedList>
    </Section>
  )
}
