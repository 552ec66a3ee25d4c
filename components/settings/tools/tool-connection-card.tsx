'use client'

import { useMutation } from '@tanstack/react-query'
import { CircleCheck, CircleDashed, CircleX, RefreshCw } from 'lucide-react'
import { useState } from 'react'
import { useTRPC } from '../../shell/trpc'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { Notice } from '../../ui/notice'
import { ConnectionHead } from '../connection-head'
import { SOURCE_LABELS, whyReadOnly } from '../source'
import { ToolConnectionDialog } from './tool-connection-dialog'
import { type ToolConnection, useRefreshTools } from './tool-connections'
import { ToolList } from './tool-list'

const HEALTH = {
  unchecked: { tone: 'neutral', icon: CircleDashed, children: 'Not checked yet' },
  ok: { tone: 'succeeded', icon: CircleCheck, children: 'Working' },
  failing: { tone: 'failed', icon: CircleX, children: 'Failing' },
} as const
const UNTRIED = { ...HEALTH.unchecked, children: 'Try a tool to check it' }

export function ToolConnectionCard({ connection, configFile }: { connection: ToolConnection; configFile?: string }) {
  const { name, type, source, summary, health, tools, warnings, draft, needsTrial } = connection
  const trpc = useTRPC()
  const onSuccess = useRefreshTools()
  const check = useMutation(trpc.tools.check.mutationOptions({ onSuccess }))
  const remove = useMutation(trpc.tools.remove.mutationOptions({ onSuccess }))
  const [dialog, setDialog] = useState<'edit' | 'remove'>()
  const close = () => setDialog(undefined)
  const isSample = source === 'sample'
  const readOnly = isSample ? undefined : whyReadOnly(source, { configFile })
  const badges = (
    <>
      {(!isSample || health.status === 'failing') && (
        <Badge {...(needsTrial && health.status === 'unchecked' ? UNTRIED : HEALTH[health.status])} />
      )}
      {!isSample && <Badge>{SOURCE_LABELS[source]}</Badge>}
    </>
  )

  return (
    <li aria-label={name} className="grid grid-cols-1 gap-2.5 p-4">
      <ConnectionHead
        name={name}
        badges={badges}
        facts={isSample ? summary : `${type} · ${summary}`}
        changes={
          isSample ? undefined : { readOnly, onEdit: () => setDialog('edit'), onRemove: () => setDialog('remove') }
        }
      >
        {!isSample && !needsTrial && (
          <Button icon={RefreshCw} busy={check.isPending} onClick={() => check.mutate({ name })}>
            {tools ? 'Check' : 'Load tools'}
          </Button>
        )}
      </ConnectionHead>
      {health.status === 'failing' && <Notice tone="failed">{health.problem}</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="waiting">
          {warning}
        </Notice>
      ))}
      {tools && <ToolList connection={connection} tools={tools} />}
      {dialog === 'edit' && draft && <ToolConnectionDialog type={draft.type} stored={draft} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description="Its secrets and rules are deleted, and trees that use its tools cannot run until you connect it again."
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ name })}
          onClose={close}
        />
      )}
    </li>
  )
}
