'use client'

import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC } from '../shell/trpc'
import { Badge } from '../ui/badge'
import { ConfirmDialog } from '../ui/confirm-dialog'
import { Notice } from '../ui/notice'
import { ConnectionDialog } from './connection-dialog'
import { ConnectionHead } from './connection-head'
import { ConnectionTest } from './connection-test'
import { type Connection, type ConnectionList, useRefreshConnections } from './connections'
import { SOURCE_LABELS, whyReadOnly } from './source'

export function ConnectionCard({ connection, list }: { connection: Connection; list: ConnectionList }) {
  const { name, type, baseUrl, source, hasKey, problem } = connection
  const onSuccess = useRefreshConnections()
  const remove = useMutation(useTRPC().connections.remove.mutationOptions({ onSuccess }))
  const [removing, setRemoving] = useState(false)
  const [editing, setEditing] = useState(false)
  const [saves, setSaves] = useState(0)
  const readOnly = whyReadOnly(source, list)

  return (
    <li aria-label={name} className="grid grid-cols-1 gap-3 p-4">
      <ConnectionHead
        name={name}
        badges={<Badge>{SOURCE_LABELS[source]}</Badge>}
        facts={[type, baseUrl, hasKey ? 'has a key' : 'no key'].filter(Boolean).join(' · ')}
        changes={{ readOnly, onEdit: () => setEditing(true), onRemove: () => setRemoving(true) }}
      />
      {problem ? <Notice tone="failed">{problem}</Notice> : <ConnectionTest name={name} list={list} saves={saves} />}
      {editing && (
        <ConnectionDialog stored={connection} onSaved={() => setSaves(saves + 1)} onClose={() => setEditing(false)} />
      )}
      {removing && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description="Its key is deleted, and trees that use its models cannot run until you connect it again."
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ name })}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  )
}
