'use client'

import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { formatCount } from '@/server/core/format'
import type { Message, ReplyPart } from '@/server/core/run/model-call'
import { requestOf } from '@/server/core/run/request-of'
import type { Call } from '@/server/core/run/state'
import { callsOf } from '@/server/core/views/story'
import { IconButton } from '../../ui/button'
import { byPlace, CappedList } from '../../ui/capped-list'
import { CopyButton } from '../../ui/copy-button'
import { Dialog } from '../../ui/dialog'
import { Disclosure } from '../../ui/disclosure'
import { useRun } from '../use-run'
import { useSelection } from '../use-selection'
import { Attachments } from './attachments'
import { LongText } from './long-text'

const MOST_TOOLS_NAMED = 12

/** Exactly what one of the selected handoff's calls sent, and what came back. */
export function PromptDialog() {
  const { state } = useRun()
  const { brief: briefId, call: callId, showCall } = useSelection()
  const brief = callId === null || briefId === null ? undefined : state.briefs.get(briefId)
  const calls = brief ? callsOf(brief) : []
  const index = calls.findIndex(({ id }) => id === callId)
  const call = calls[index]
  if (!call) return null

  const turnTo = (other: Call | undefined, reason: string) => ({
    disabledReason: !other && reason,
    onClick: () => other && showCall(other.id),
  })
  return (
    <Dialog
      open
      onOpenChange={() => showCall(null)}
      title={`Exact prompt of ${call.brief.node.name}`}
      className="max-w-3xl"
    >
      <Prompt key={call.id} call={call}>
        <IconButton
          size="sm"
          icon={ChevronLeft}
          label="Earlier call"
          {...turnTo(calls[index - 1], 'This is its first call.')}
        />
        <span className="text-ink">
          Call {index + 1} of {calls.length}
        </span>
        <IconButton
          size="sm"
          icon={ChevronRight}
          label="Later call"
          {...turnTo(calls[index + 1], 'This is its last call.')}
        />
      </Prompt>
    </Dialog>
  )
}

function Prompt({ call, children }: { call: Call; children: ReactNode }) {
  const request = useMemo(() => requestOf(call), [call])
  const json = useMemo(() => JSON.stringify(request, null, 2), [request])
  const { model, temperature, maxOutputTokens, system, tools, messages } = request
  return (
    <>
      <div className="-mt-2 flex flex-wrap items-center gap-1 text-muted text-xs">
        <span className="wrap-anywhere mr-auto">
          {model} · at most {formatCount(maxOutputTokens, 'token')} out
          {temperature !== undefined && ` · temperature ${temperature}`}
        </span>
        {children}
        <CopyButton size="sm" label="Copy as JSON" text={json} />
      </div>
      <Part title="System">
        <Verbatim text={system} />
      </Part>
      {tools.length > 0 && (
        <Disclosure
          title={
            tools.length > MOST_TOOLS_NAMED
              ? formatCount(tools.length, 'tool')
              : `Tools: ${tools.map(({ name }) => name).join(', ')}`
          }
        >
          <LongText as="code" text={JSON.stringify(tools, null, 2)} preview={20_000} />
        </Disclosure>
      )}
      <CappedList items={messages} first={30} last={10} keyOf={byPlace} className="gap-4">
        {(message) => <MessagePart message={message} />}
      </CappedList>
      {call.end?.type === 'call.replied' && (
        <div className="border-t pt-4">
          <Reply title="The reply" content={call.end.content} />
        </div>
      )}
    </>
  )
}

function MessagePart({ message }: { message: Message }) {
  switch (message.role) {
    case 'user':
      return (
        <Part title="User">
          <Verbatim text={message.text} />
          {message.files && <Attachments files={message.files} />}
        </Part>
      )
    case 'assistant':
      return <Reply title="Assistant" content={message.content} />
    case 'tool':
      return (
        <Part title="Tool results">
          {message.results.map(({ toolCall, name, output, isError }) => (
            <Verbatim key={toolCall} label={isError ? `Error from ${name}` : name} text={output} />
          ))}
        </Part>
      )
  }
}

function Reply({ title, content }: { title: string; content: readonly ReplyPart[] }) {
  return (
    <Part title={title}>
      <CappedList items={content} keyOf={byPlace} className="gap-1.5">
        {(part) =>
          part.type === 'tool-call' ? (
            <Verbatim label={`Calls ${part.name}`} text={part.input} />
          ) : (
            <Verbatim label={part.type === 'reasoning' ? 'Reasoning' : undefined} text={part.text} />
          )
        }
      </CappedList>
    </Part>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1.5">
      <h3 className="font-semibold text-2xs text-muted uppercase tracking-wider">{title}</h3>
      {children}
    </div>
  )
}

function Verbatim({ label, text }: { label?: string; text: string }) {
  return (
    <div>
      {label && <p className="wrap-anywhere mb-1 text-muted text-xs">{label}</p>}
      <LongText as="code" text={text} preview={3000} />
    </div>
  )
}
