import { tracked } from '@trpc/server'
import type { RunEvent } from '@/server/core/run/events'
import type { Context } from './context'

/** About how many characters go in one message, which is then all that a client that stops reading has waiting. */
const MESSAGE_LENGTH = 256_000

/** A run's updates, each tracked by the last `seq` sent so far. `behind` counts the events that are about to follow. */
export async function* runUpdates(context: Context, runId: string, after: number, signal: AbortSignal) {
  let last = after
  for await (const update of context.engine.watchers.watch(runId, after, signal)) {
    for (const part of 'events' in update ? inParts(update.events, update.behind) : [update]) {
      if ('events' in part) last = part.events.at(-1)?.seq ?? last
      yield tracked(String(last), part)
      await context.drained?.(signal)
    }
  }
}

function* inParts(events: RunEvent[], unread: number): Generator<{ events: RunEvent[]; behind: number }> {
  let from = 0
  let length = 0
  for (const [index, event] of events.entries()) {
    length += JSON.stringify(event).length
    const left = events.length - index - 1
    if (left > 0 && length < MESSAGE_LENGTH) continue
    yield { events: events.slice(from, index + 1), behind: left + unread }
    from = index + 1
    length = 0
  }
}
