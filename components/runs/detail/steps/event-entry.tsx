import { ArrowUpRight, GitBranch, Hand, type LucideIcon, RotateCw, Timer, TriangleAlert, Undo2 } from 'lucide-react'
import { formatDuration } from '@/server/core/format'
import type { Brief } from '@/server/core/run/state'
import { spell } from '@/server/core/run/text'
import type { ToldEvent } from '@/server/core/views/story'
import type { Tone } from '../../../ui/tone'
import { ACTIVITIES } from '../../activity-label'
import { TextDiff } from '../../text-diff'
import { useRunView } from '../../use-run'
import { CrashEntry } from '../crashes'
import { Entry } from '../entry'
import { LongText } from '../long-text'

export function EventEntry({ brief, event }: { brief: Brief; event: ToldEvent }) {
  const { events } = useRunView().state
  if (event.type === 'node.crashed') return <CrashEntry crash={event} />
  if (event.type === 'brief.rewritten') {
    const task = spell(events, brief.order.task)
    return (
      <Entry icon={GitBranch} tone="accent" title="A person edited the brief" at={event.at}>
        {event.task !== task && <TextDiff before={task} after={event.task} />}
        {event.inputs !== brief.order.inputs && (
          <TextDiff before={brief.order.inputs ?? ''} after={event.inputs ?? ''} />
        )}
      </Entry>
    )
  }
  const { words, ...heading } = tell(brief, event)
  return (
    <Entry {...heading} at={event.at}>
      {words && <LongText text={words} />}
    </Entry>
  )
}

interface Telling {
  icon: LucideIcon
  tone?: Tone
  title: string
  words?: string
}

function tell(brief: Brief, event: Exclude<ToldEvent, { type: 'node.crashed' | 'brief.rewritten' }>): Telling {
  switch (event.type) {
    case 'brief.reset': {
      if (event.cause === 'next-model')
        return { icon: ArrowUpRight, title: 'Moved to its next model', words: event.reason }
      if (event.cause === 'fork')
        return { icon: GitBranch, tone: 'accent', title: 'Redone in the fork', words: event.reason }
      const isToldByCrash = event.cause === 'crash' && brief.role === 'work'
      return { icon: RotateCw, title: 'Restarted in a fresh context', words: isToldByCrash ? undefined : event.reason }
    }
    case 'brief.revised': {
      const by = event.by === 'check' ? 'its checks' : brief.parent?.node.name
      return { icon: Undo2, title: `Sent back by ${by}`, words: event.by === 'check' ? undefined : event.corrections }
    }
    case 'brief.settled': {
      const { icon, tone, label } = ACTIVITIES[event.status]
      return { icon, tone, title: label, words: event === brief.settlement ? undefined : event.reason }
    }
    case 'call.postponed':
    case 'tool.postponed': {
      const title = `A wait of ${formatDuration(event.until - event.at)} before the next try`
      return { icon: Timer, title, words: 'reason' in event ? event.reason : undefined }
    }
    case 'call.held':
      return { icon: Hand, tone: 'waiting', title: 'Held until its provider answers or a person decides' }
    case 'turn.wasted':
      return { icon: TriangleAlert, tone: 'waiting', title: 'The turn made no progress', words: event.reason }
  }
}
