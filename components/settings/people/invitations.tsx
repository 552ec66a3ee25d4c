'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { UserPlus } from 'lucide-react'
import { useState } from 'react'
import { ROLES } from '@/server/core/accounts/roles'
import { PageSection } from '../../shell/page-body'
import { useTRPC } from '../../shell/trpc'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Loaded } from '../../ui/loaded'
import { GrantDialog } from '../grant-dialog'
import { roleLabel } from '../role-choices'
import { Row, Rows } from '../rows'
import { ShownOnce } from '../shown-once'

const WHEN: Intl.DateTimeFormatOptions = { dateStyle: 'medium', timeStyle: 'short' }

export function Invitations() {
  const trpc = useTRPC()
  const links = useQuery(trpc.links.list.queryOptions())
  const onSettled = () => void links.refetch()
  const invite = useMutation(trpc.links.invite.mutationOptions({ onSettled, gcTime: 0, meta: { silent: true } }))
  const revoke = useMutation(trpc.links.revoke.mutationOptions({ onSettled }))
  const [isInviting, setIsInviting] = useState(false)
  function close() {
    setIsInviting(false)
    invite.reset()
  }

  return (
    <PageSection
      title="Invitations"
      description="Nobody can join without one. Treeline sends no mail: you pass the link on."
    >
      <div className="grid grid-cols-1 gap-3">
        <Loaded query={links} what="The invitations">
          {({ links }) =>
            links.length > 0 && (
              <Rows label="Open links">
                {links.map(({ id, role, note, maker, expiresAt }) => (
                  <Row
                    key={id}
                    title={
                      <>
                        {note || 'Whoever has the link'} <Badge>{role ? roleLabel(role) : 'Password reset'}</Badge>
                      </>
                    }
                    facts={`From ${maker}. Expires ${new Date(expiresAt).toLocaleString(undefined, WHEN)}`}
                  >
                    <Button busy={revoke.isPending && revoke.variables.id === id} onClick={() => revoke.mutate({ id })}>
                      Revoke
                    </Button>
                  </Row>
                ))}
              </Rows>
            )
          }
        </Loaded>
        <Button variant="primary" icon={UserPlus} className="justify-self-start" onClick={() => setIsInviting(true)}>
          Invite someone
        </Button>
      </div>
      {isInviting && !invite.data && (
        <GrantDialog
          title="Invite someone"
          name={{
            label: 'Who it is for',
            help: 'Optional, for your list. They choose their own name.',
            maxLength: 100,
          }}
          roles={ROLES}
          action="Make the link"
          state={invite}
          onSubmit={(note, role) => invite.mutate({ note, role })}
          onClose={close}
        />
      )}
      {invite.data && (
        <ShownOnce
          title={`Send this link${invite.data.note && ` to ${invite.data.note}`}`}
          description="Whoever opens it can join, once, within a week."
          secret={invite.data.url}
          onClose={close}
        />
      )}
    </PageSection>
  )
}
