'use client'

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useEffect, useEffectEvent, useRef } from 'react'
import { toast } from 'sonner'
import { permissionToDecide } from '@/server/core/accounts/roles'
import type { Decision, Escalation } from '@/server/core/run/escalation'
import { type ApiOutputs, refusalCode, useTRPC, useTRPCClient } from '../shell/trpc'
import { useWhyNot } from '../ui/permissions'
import { changeDraft, type Draft, discardDraft, useDrafts } from './drafts'

export type Closing = NonNullable<ApiOutputs['escalations']['get']['closing']>

/** One escalation on its way to a decision. */
export interface Deciding {
  draft: Draft
  change(change: Draft): void
  decide(decision: Decision): void
  /** The decision that is on its way, or has been taken. */
  sent?: Decision['decision']
  /** Why the last decision was not taken. */
  refusal?: string
  /** Why this person's role cannot decide it. */
  barred?: string
  /** Set when it ended before this person could decide. */
  closing?: Closing
}

const DRAFT_NOTICE_MS = 30_000

const CONFIRMATIONS: Record<Decision['decision'], string> = {
  approve: 'Approved',
  reject: 'Rejected',
  answer: 'Answer sent',
  retry: 'Going on',
  abort: 'Run aborted',
}

export function useDecision({ id, node, kind }: Escalation, isRehearsal: boolean): Deciding {
  const trpc = useTRPC()
  const client = useTRPCClient()
  const router = useRouter()
  const queryClient = useQueryClient()
  const draft = useDrafts((drafts) => drafts[id])
  const barred = useWhyNot()(permissionToDecide(kind, isRehearsal))
  const sending = useRef<Promise<unknown>>(undefined)

  const decision = useMutation(
    trpc.escalations.decide.mutationOptions({
      onSuccess(_result, input) {
        discardDraft(id)
        toast.success(CONFIRMATIONS[input.decision], { description: node })
      },
      // A toast, because the card may be gone by now.
      onError: (error) => refusalCode(error) === 'CONFLICT' && toast.warning(error.message, { id }),
      onSettled: () => void queryClient.invalidateQueries(trpc.escalations.pathFilter()),
    }),
  )
  const sent = decision.isPending || decision.isSuccess ? decision.variables.decision : undefined
  const latest = useQuery(trpc.escalations.get.queryOptions({ id }, { enabled: Boolean(draft) || decision.isError }))
  const closing = sent ? undefined : latest.data?.closing

  // The run page drops a card the moment that its escalation ends, perhaps in the middle of a sentence.
  const pointToDraft = useEffectEvent(async () => {
    await sending.current
    if (location.pathname.startsWith('/inbox') || !useDrafts.getState()[id]) return
    // Past the cache, where a request from before the end could be joined, or this one cancelled by a refresh.
    const now = await client.escalations.get.query({ id }).catch(() => undefined)
    if (!now?.closing) return
    toast.warning(`${node} no longer waits for you`, {
      id,
      duration: DRAFT_NOTICE_MS,
      description: 'What you typed is kept in the inbox.',
      action: { label: 'Open inbox', onClick: () => router.push('/inbox') },
    })
  })
  useEffect(() => () => void pointToDraft(), [])

  return {
    draft: draft ?? {},
    sent,
    closing,
    barred,
    refusal: decision.error?.message,
    change: (change) => changeDraft(id, change),
    decide(input) {
      if (!sent) sending.current = decision.mutateAsync({ id, ...input }).catch(() => {})
    },
  }
}
