'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import { Ellipsis, KeyRound, UserMinus } from 'lucide-react'
import { useState } from 'react'
import { toast } from 'sonner'
import { ROLES, type Role, withArticle } from '@/server/core/accounts/roles'
import { type ApiOutputs, useTRPC } from '../../shell/trpc'
import { Badge } from '../../ui/badge'
import { IconButton } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { DropdownMenu, MenuItem } from '../../ui/dropdown-menu'
import { RelativeTime } from '../../ui/relative-time'
import { Select } from '../../ui/select'
import { roleChoices } from '../role-choices'
import { Row } from '../rows'
import { ShownOnce } from '../shown-once'

type Person = ApiOutputs['people']['list']['people'][number]

export function PersonRow({ person: { id, name, role, joinedAt }, isMe }: { person: Person; isMe: boolean }) {
  const trpc = useTRPC()
  const queryClient = useQueryClient()
  const [isRemoving, setIsRemoving] = useState(false)
  const [stepDownTo, setStepDownTo] = useState<Role>()
  // Links and tokens follow from people, and so does what this very tab may show.
  const onSettled = () => void queryClient.invalidateQueries()
  const setRole = useMutation(
    trpc.people.setRole.mutationOptions({
      onSettled,
      onSuccess: (_reply, input) => toast.success(`${name} is now ${withArticle(input.role)}`),
    }),
  )
  const remove = useMutation(trpc.people.remove.mutationOptions({ onSettled }))
  const reset = useMutation(trpc.people.offerReset.mutationOptions({ onSettled, gcTime: 0 }))

  return (
    <Row
      title={
        <>
          {name} {isMe && <Badge>You</Badge>}
        </>
      }
      facts={
        <>
          Joined <RelativeTime at={joinedAt} />
        </>
      }
    >
      <Select
        aria-label={`Role of ${name}`}
        className="w-28 shrink-0"
        value={role}
        options={roleChoices(ROLES)}
        onChange={(chosen) => (isMe ? setStepDownTo(chosen) : setRole.mutate({ id, role: chosen }))}
      />
      <DropdownMenu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />}>
        <MenuItem icon={KeyRound} onSelect={() => reset.mutate({ id })}>
          Make a password reset link
        </MenuItem>
        <MenuItem danger icon={UserMinus} onSelect={() => setIsRemoving(true)}>
          Remove…
        </MenuItem>
      </DropdownMenu>
      {reset.data && (
        <ShownOnce
          title={`Send this link to ${name}`}
          description="Whoever opens it can set their password, once, within a day."
          secret={reset.data.url}
          onClose={reset.reset}
        />
      )}
      {stepDownTo && (
        <ConfirmDialog
          title={`Become ${withArticle(stepDownTo)}?`}
          description="Only another owner can make you an owner again."
          action="Change my role"
          busy={setRole.isPending}
          onConfirm={() => setRole.mutate({ id, role: stepDownTo })}
          onClose={() => setStepDownTo(undefined)}
        />
      )}
      {isRemoving && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description="Their sessions and tokens end at once. Their runs go on, what they did stays on record, and nobody can take their name."
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id })}
          onClose={() => setIsRemoving(false)}
        />
      )}
    </Row>
  )
}
