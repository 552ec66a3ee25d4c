'use client'

import { CircleStop, MessageSquare, X } from 'lucide-react'
import { formatDuration } from '@/server/core/format'
import type { Call } from '@/server/core/run/state'
import { type Move, remarksOf } from '@/server/core/views/story'
import { CappedList } from '../../../ui/capped-list'
import { Disclosure } from '../../../ui/disclosure'
import { TextButton } from '../../../ui/text-button'
import { useSelection } from '../../use-selection'
import { BriefList } from '../brief-list'
import { describeUsage } from '../describe-usage'
import { Entry } from '../entry'
import { LongText } from '../long-text'

export function CallEntry({ call, moves }: { call: Call; moves: Move[] }) {
  const { showCall } = useSelection()
  const { start, end } = call
  const content = end?.type === 'call.replied' ? end.content : []
  const reasoning = content.flatMap((part) => (part.type === 'reasoning' ? part.text : [])).join('\n\n')
  const remarks = remarksOf(call)
  const told = moves.filter((move) => !move.usedTool && (move.subject ?? move.reason ?? move.refusal ?? move.briefs[0]))
  const trouble = end?.type === 'call.failed' ? end.fault.message : end?.type === 'call.aborted' && end.reason
  const facts = [start.model, ...(end ? [formatDuration(end.at - start.at), ...describeUsage(end.usage)] : [])]
  return (
    <Entry {...headingOf(call)} at={start.at}>
      <p className="wrap-anywhere -mt-0.5 text-muted text-xs">
        {facts.join(' · ')} · <TextButton onClick={() => showCall(call.id)}>Prompt</TextButton>
      </p>
      {trouble && <LongText text={trouble} />}
      {reasoning && (
        <Disclosure title="Reasoning">
          <LongText text={reasoning} className="text-muted" />
        </Disclosure>
      )}
      {remarks && <LongText text={remarks} preview={300} />}
      {told.length > 0 && (
        <CappedList items={told} keyOf={({ toolCall }) => toolCall.id} className="gap-1.5">
          {(move) => <MoveCard move={move} />}
        </CappedList>
      )}
    </Entry>
  )
}

function headingOf({ end }: Call) {
  if (!end) return { icon: MessageSquare, tone: 'running', title: 'Calling the model' } as const
  if (end.type === 'call.aborted') return { icon: CircleStop, title: 'The call was aborted' } as const
  if (end.type === 'call.failed') return { icon: X, tone: 'failed', title: 'The call failed' } as const
  if (end.kept !== false) return { icon: MessageSquare, tone: 'accent', title: 'Called the model' } as const
  const fault = { length: 'cut off at its length limit', filtered: 'blocked by the provider', complete: 'empty' }
  return { icon: X, tone: 'failed', title: `The reply was ${fault[end.finish]}` } as const
}

/** One of the model's decisions, with its reason. */
function MoveCard({ move: { toolCall, subject, reason, briefs, refusal } }: { move: Move }) {
  return (
    <div className="flex flex-col gap-1 rounded-md border px-2.5 py-1.5">
      <p className="wrap-anywhere font-mono text-xs leading-5">
        <span className="font-semibold">{toolCall.name}</span> <span className="text-muted">{subject}</span>
      </p>
      {reason && <LongText text={reason} preview={300} className="text-muted" />}
      {briefs.length > 0 && <BriefList briefs={briefs} />}
      {refusal && (
        <>
          <LongText as="code" text={toolCall.input} preview={300} />
          <LongText text={refusal} preview={300} className="text-failed" />
        </>
      )}
    </div>
  )
}
