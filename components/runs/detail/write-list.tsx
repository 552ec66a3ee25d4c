import type { Write } from '@/server/core/run/state'
import { approverOf } from '@/server/core/views/story'
import { byId, CappedList } from '../../ui/capped-list'
import { JsonText, LongText } from './long-text'

export function WriteList({ writes }: { writes: readonly Write[] }) {
  return (
    <CappedList items={writes} first={5} keyOf={byId} className="gap-3">
      {(write) => (
        <div className="wrap-anywhere flex flex-col gap-1">
          <p>
            <code className="text-xs">{write.tool.ref}</code> <span className="text-muted">{describe(write)}</span>
          </p>
          <JsonText value={write.args} />
          {write.closed?.note && <LongText text={write.closed.note} className="text-muted" />}
        </div>
      )}
    </CappedList>
  )
}

function describe(write: Write): string {
  const { node, args, proposed, status, returned } = write
  const approver = approverOf(write)
  const facts = [
    `by ${node}`,
    approver && `${args === proposed ? 'approved' : 'edited and approved'} by ${approver}`,
    returned ? returned.isError && 'returned an error' : status !== 'rejected' && 'outcome not known',
  ]
  return facts.filter(Boolean).join(' · ')
}
