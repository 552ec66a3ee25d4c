import { formatCost, formatCount } from '@/server/core/format'
import type { Inheritance } from '@/server/core/views/fork'
import { Disclosure } from '../../ui/disclosure'
import { WriteList } from '../detail/write-list'

/** What a fork keeps, and the writes that it will not make again. */
export function Inherited({ inheritance: { handoffs, usage, writes } }: { inheritance: Inheritance }) {
  const cost = usage.cost > 0 ? ` (${formatCost(usage)})` : ''
  const finished = handoffs > 0 ? `${formatCount(handoffs, 'finished handoff')} and ` : ''
  return (
    <div className="flex flex-col gap-1">
      <p>
        {usage.modelCalls === 0
          ? 'Nothing is kept: the run starts over.'
          : `Kept, and not paid for again: ${finished}${formatCount(usage.modelCalls, 'model call')}${cost}.`}
      </p>
      {writes.length > 0 && (
        <Disclosure title={`${formatCount(writes.length, 'write')} made already, and not repeated unasked`}>
          <WriteList writes={writes} />
        </Disclosure>
      )}
    </div>
  )
}
