'use client'

import { useMutation } from '@tanstack/react-query'
import { Check, ListChecks, ListPlus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { toast } from 'sonner'
import { routeOf, spellRoute } from '@/server/core/evals/route'
import type { RunState } from '@/server/core/run/state'
import { ActionLabel } from '../runs/action-label'
import { useCommands } from '../shell/commands'
import { useTRPC } from '../shell/trpc'
import { Button, ButtonLink } from '../ui/button'
import { evalsPath } from './labels'

/** On a run's page: the way to its eval, or to make a case of it. */
export function RunAsCase({ state }: { state: RunState }) {
  const { evalCase, source, rehearsal } = state.start
  if (evalCase) {
    return (
      <ButtonLink
        icon={ListChecks}
        href={`/evals/${evalCase.evalId}`}
        title="This run is a case of an eval, so it sent no write."
      >
        <ActionLabel>Its eval</ActionLabel>
      </ButtonLink>
    )
  }
  return state.end && source && !rehearsal ? <AddAsCase state={state} treeId={source.treeId} /> : null
}

function AddAsCase({ state, treeId }: { state: RunState; treeId: string }) {
  const router = useRouter()
  const { request, attachments, continues } = state.start
  const route = routeOf(state)
  const add = useMutation(
    useTRPC().cases.add.mutationOptions({
      onSuccess: () =>
        toast.success('Added as a case', {
          description: `It expects ${spellRoute(route)}.`,
          action: { label: 'Edit', onClick: () => router.push(evalsPath(treeId)) },
        }),
    }),
  )
  const whyNot = add.isSuccess
    ? 'It has been added.'
    : (attachments || continues) && 'A case is a request alone, with no attachments or earlier conversation.'
  const run = () => add.mutate({ treeId, cases: [{ request, expected: spellRoute(route) }] })
  useCommands('Run', [
    { title: 'Add as a case', icon: ListPlus, needs: 'build', disabled: !!whyNot || add.isPending, run },
  ])
  return (
    <Button
      icon={add.isSuccess ? Check : ListPlus}
      needs="build"
      aria-label="Add as a case"
      tooltip="Add as a case: keep this request and its route for evals"
      className="aspect-square px-0 max-sm:hidden"
      busy={add.isPending}
      disabledReason={whyNot || false}
      onClick={run}
    />
  )
}
