import { Notice } from '../ui/notice'

export function QueuedNotice() {
  return (
    <Notice title="This run waits for its turn">
      Only so many runs work at once: whoever hosts Treeline sets that with{' '}
      <code className="whitespace-nowrap text-xs">--max-runs</code>. This one goes on by itself when there is room, and
      the wait does not count against its time limit.
    </Notice>
  )
}
