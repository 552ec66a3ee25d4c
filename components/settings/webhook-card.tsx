'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import { Send, Trash2 } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { formatCount } from '@/server/core/format'
import { webhookAddress } from '@/server/core/inbox/webhook-address'
import { type ApiOutputs, useTRPC } from '../shell/trpc'
import { Badge } from '../ui/badge'
import { Button, IconButton } from '../ui/button'
import { ConfirmDialog } from '../ui/confirm-dialog'
import { CopyButton } from '../ui/copy-button'
import { Field } from '../ui/field'
import { Input } from '../ui/input'
import { Notice } from '../ui/notice'
import { RelativeTime } from '../ui/relative-time'
import { SOURCE_LABELS, whyReadOnly } from './source'

export function WebhookCard({ target, problem, unsent, last }: ApiOutputs['webhook']['get']) {
  const trpc = useTRPC()
  const queryClient = useQueryClient()
  const [removing, setRemoving] = useState(false)
  const onSuccess = () => queryClient.invalidateQueries(trpc.webhook.pathFilter()).then(() => setRemoving(false))
  // Its input and its reply are both secret, and should not linger in the cache.
  const save = useMutation(trpc.webhook.save.mutationOptions({ onSuccess, gcTime: 0 }))
  const remove = useMutation(trpc.webhook.remove.mutationOptions({ onSuccess }))
  const test = useMutation(trpc.webhook.test.mutationOptions({ onSuccess }))

  return (
    <div className="grid grid-cols-1 gap-3 rounded-lg border p-4 shadow-card">
      {problem && <Notice tone="failed">{problem}</Notice>}
      {target ? (
        <div className="flex items-start gap-1">
          <div className="wrap-anywhere min-w-0 grow">
            <h3 className="font-semibold">
              {target.host} <Badge className="ml-1">{SOURCE_LABELS[target.source]}</Badge>
            </h3>
            <p className="mt-1 text-muted text-xs">
              Links lead to {target.publicUrl}. The server’s <code className="font-mono">--public-url</code> sets that.
            </p>
          </div>
          <Button icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
            Send a test
          </Button>
          <IconButton
            icon={Trash2}
            label="Remove the webhook"
            disabledReason={whyReadOnly(target.source, {})}
            onClick={() => setRemoving(true)}
          />
        </div>
      ) : (
        <WebhookForm busy={save.isPending} onSave={save.mutate} />
      )}
      {target && save.data && (
        <Notice title="Its signing secret, shown only now" action={<CopyButton text={save.data.secret} />}>
          <code className="font-mono text-xs">{save.data.secret}</code>
          <p className="text-muted text-xs">Slack has no use for it. A server of yours checks each message with it.</p>
        </Notice>
      )}
      {last && (
        <Notice tone={last.problem ? 'failed' : 'succeeded'}>
          The last message {last.problem ? 'failed' : 'was accepted'} <RelativeTime at={last.at} />. {last.problem}{' '}
          {unsent > 0 && `Treeline keeps trying to send ${formatCount(unsent, 'message')}.`}
        </Notice>
      )}
      {removing && (
        <ConfirmDialog
          title="Remove the webhook?"
          description="Its address and signing secret are deleted. Escalations still arrive in the inbox."
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate()}
          onClose={() => setRemoving(false)}
        />
      )}
    </div>
  )
}

function WebhookForm({ busy, onSave }: { busy: boolean; onSave(target: { url: string }): void }) {
  const [text, setText] = useState('')
  const [submitted, setSubmitted] = useState(false)
  const { data: url, error } = webhookAddress.safeParse(text)
  function submit(event: SubmitEvent) {
    event.preventDefault()
    setSubmitted(true)
    if (url) onSave({ url })
  }
  return (
    <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-3.5">
      <Field
        label="Webhook address"
        help="Kept encrypted. It gets the start of each brief and question, but no tool’s arguments."
        error={submitted ? error?.issues[0]?.message : undefined}
      >
        <Input type="url" spellCheck={false} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      <Button type="submit" variant="primary" busy={busy} className="justify-self-start">
        Save
      </Button>
    </form>
  )
}
