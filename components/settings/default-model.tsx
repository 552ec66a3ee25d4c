'use client'

import { useMutation } from '@tanstack/react-query'
import { useTRPC } from '../shell/trpc'
import { Notice } from '../ui/notice'
import { useWhyNot } from '../ui/permissions'
import { useConnections, useRefreshConnections } from './connections'
import { ModelPicker } from './model-picker'

export function useSetDefaultModel() {
  const onSuccess = useRefreshConnections()
  return useMutation(useTRPC().connections.setDefaultModel.mutationOptions({ onSuccess }))
}

export function DefaultModelPicker({ value }: { value?: string }) {
  const { mutate, isPending, variables } = useSetDefaultModel()
  return (
    <ModelPicker
      aria-label="Default model"
      value={isPending ? (variables.model ?? undefined) : value}
      onChange={(model) => mutate({ model: model ?? null })}
      clearLabel="No default model"
      className="w-72 max-w-full"
    />
  )
}

/** Asks which model to use while there is a connection but no default model. Otherwise it shows nothing. */
export function DefaultModelQuestion() {
  const { data } = useConnections()
  const isForAnOwner = useWhyNot()('manage')
  if (!data || data.defaultModel || data.providers.length === 0) return null
  if (isForAnOwner)
    return <Notice tone="waiting">There is no default model yet. An owner chooses it in Settings.</Notice>
  return (
    <Notice tone="waiting" title="Which model should your trees use?">
      <p className="mb-2">It is used by every node that names no model of its own.</p>
      <DefaultModelPicker />
    </Notice>
  )
}
