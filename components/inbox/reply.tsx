'use client'

import { type ReactNode, useState } from 'react'
import type { Decision } from '@/server/core/run/escalation'
import { spellKeyPress } from '../shell/shortcut'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { Textarea } from '../ui/textarea'
import { DecisionBar, DecisionButton } from './decision-bar'
import type { Deciding } from './use-decision'

interface ReplyProps {
  deciding: Deciding
  decision: 'answer' | 'reject'
  label: string
  help?: string
  /** The words on the button that sends it. */
  action: string
  optional?: boolean
  autoFocus?: boolean
  /** More buttons. */
  children?: ReactNode
}

const partFor = (decision: ReplyProps['decision']) => (decision === 'answer' ? 'text' : 'note')

/** A decision that carries a person's words: an answer, or the note on a rejection. */
export function Reply({ deciding, decision: name, label, help, action, optional, autoFocus, children }: ReplyProps) {
  const part = partFor(name)
  const words = deciding.draft[part] ?? ''
  const decision: Decision = { decision: name, [part]: words.trim() ? words : undefined }
  const missing = !optional && !words.trim() && 'Write the answer first.'
  if (deciding.barred) return <DecisionBar deciding={deciding} />
  return (
    <>
      <Field label={label} help={help}>
        <Textarea
          autoFocus={autoFocus}
          data-key="r"
          value={words}
          onChange={(event) => deciding.change({ [part]: event.target.value || undefined })}
          onKeyDown={(event) => {
            if (spellKeyPress(event) !== 'mod+enter') return
            event.preventDefault()
            if (!missing) deciding.decide(decision)
          }}
        />
      </Field>
      <DecisionBar deciding={deciding}>
        <DecisionButton
          deciding={deciding}
          decision={decision}
          variant={name === 'reject' ? 'danger' : 'primary'}
          disabledReason={missing}
          tooltip={action}
          shortcut="mod+enter"
        >
          {action}
        </DecisionButton>
        {children}
      </DecisionBar>
    </>
  )
}

/** The usual decision, which is `children`, beside a button that swaps it for a reply. */
function OrReply({ offer, children, ...reply }: ReplyProps & { offer: string }) {
  const [replying, setReplying] = useState<boolean>()
  const [hadWords] = useState(Boolean(reply.deciding.draft[partFor(reply.decision)]))
  return (replying ?? hadWords) ? (
    <Reply {...reply} autoFocus={replying}>
      <Button onClick={() => setReplying(false)}>Back</Button>
    </Reply>
  ) : (
    <DecisionBar deciding={reply.deciding}>
      {children}
      <Button data-key="r" autoFocus={replying === false} onClick={() => setReplying(true)}>
        {offer}
      </Button>
    </DecisionBar>
  )
}

export function OrAnswerInPlace({ node, ...props }: Pick<ReplyProps, 'deciding' | 'children'> & { node: string }) {
  return (
    <OrReply
      {...props}
      decision="answer"
      offer="Answer in its place…"
      label="Your answer"
      help={`It is taken as the result of ${node}, word for word.`}
      action="Send answer"
    />
  )
}

export function OrReject({ node, ...props }: Pick<ReplyProps, 'deciding' | 'children'> & { node: string }) {
  return (
    <OrReply
      {...props}
      optional
      decision="reject"
      offer="Reject…"
      label="Note"
      help={`Optional. It tells ${node} why, or what to do instead.`}
      action="Reject"
    />
  )
}
