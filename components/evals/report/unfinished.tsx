'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import { Play } from 'lucide-react'
import { useState } from 'react'
import { formatCount, formatDollars } from '@/server/core/format'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { Input } from '../../ui/input'
import { Notice } from '../../ui/notice'
import type { Eval } from '../labels'

/** Why some cases have no score, if any has none, and the way to go on. */
export function Unfinished({ of: { id, total, correct, missed, reason, costLimit, cost } }: { of: Eval }) {
  const trpc = useTRPC()
  const queryClient = useQueryClient()
  const [limit, setLimit] = useState(String(costLimit))
  const resume = useMutation(
    trpc.evals.resume.mutationOptions({
      onSuccess: () => queryClient.invalidateQueries(trpc.evals.get.queryFilter({ id })),
    }),
  )
  const left = total - correct - missed
  if (left === 0) return null
  const form = (
    <form
      className="flex items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault()
        resume.mutate({ id, costLimit: Number(limit) === costLimit ? undefined : Number(limit) })
      }}
    >
      {cost !== null && (
        <label htmlFor="resume-limit" className="flex items-center gap-1.5 whitespace-nowrap text-xs">
          Limit, in dollars
          <Input
            id="resume-limit"
            required
            type="number"
            min={0.0001}
            step="any"
            className="w-20"
            value={limit}
            onChange={({ target }) => setLimit(target.value)}
          />
        </label>
      )}
      <Button type="submit" icon={Play} needs="build" busy={resume.isPending}>
        Resume
      </Button>
    </form>
  )
  return (
    <Notice
      tone="waiting"
      title={`${formatCount(left, 'case')} of ${total.toLocaleString('en')} not scored`}
      action={form}
    >
      {reason ?? 'Something other than the tree got in the way. Each one says what, below.'}
      {cost !== null &&
        left < total &&
        ` At this rate, all would cost about ${formatDollars((cost * total) / (total - left))}.`}
    </Notice>
  )
}
