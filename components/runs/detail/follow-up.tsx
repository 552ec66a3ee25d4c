'use client'

import { ArrowUp } from 'lucide-react'
import { type KeyboardEvent, useState } from 'react'
import { IconButton } from '../../ui/button'
import { useWhyNot } from '../../ui/permissions'
import { Textarea } from '../../ui/textarea'
import { useNextRun } from '../use-next-run'
import { useRunView } from '../use-run'

/** Starts a run that continues this one as a conversation. */
export function FollowUp() {
  const { runId } = useRunView().state.start
  const [request, setRequest] = useState('')
  const { start, busy } = useNextRun()
  const isEmpty = !/\S/.test(request)
  if (useWhyNot()('build')) return null

  function send() {
    if (!isEmpty && !busy) start({ request, continues: runId })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    send()
  }

  return (
    <div className="relative shrink-0 border-t p-3">
      <Textarea
        aria-label="Follow-up"
        placeholder="Ask a follow-up"
        value={request}
        onChange={(event) => setRequest(event.target.value)}
        onKeyDown={onKeyDown}
        className="max-h-48 min-h-9 resize-none py-1.75 pr-10"
      />
      <IconButton
        variant="primary"
        size="sm"
        icon={ArrowUp}
        label="Send the follow-up"
        tooltip="Starts a run that knows this request and its answer"
        shortcut="enter"
        disabledReason={isEmpty && 'Write a follow-up first.'}
        busy={busy}
        onClick={send}
        className="absolute right-4.5 bottom-4.5"
      />
    </div>
  )
}
