'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import { MAX_NAME_LENGTH } from '@/server/core/accounts/names'
import { type Role, rolesWithin } from '@/server/core/accounts/roles'
import { PageSection } from '../../shell/page-body'
import { type ApiOutputs, useTRPC } from '../../shell/trpc'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { Loaded } from '../../ui/loaded'
import { RelativeTime } from '../../ui/relative-time'
import { GrantDialog } from '../grant-dialog'
import { roleLabel } from '../role-choices'
import { Row, Rows } from '../rows'
import { ShownOnce } from '../shown-once'

type Token = ApiOutputs['tokens']['list']['tokens'][number]

export function Tokens({ name: myName, role: myRole }: { name: string; role: Role }) {
  const trpc = useTRPC()
  const tokens = useQuery(trpc.tokens.list.queryOptions())
  const onSettled = () => void tokens.refetch()
  const create = useMutation(trpc.tokens.create.mutationOptions({ onSettled, gcTime: 0, meta: { silent: true } }))
  const revoke = useMutation(trpc.tokens.revoke.mutationOptions({ onSettled }))
  const [isCreating, setIsCreating] = useState(false)
  const [revoking, setRevoking] = useState<Token>()
  function close() {
    setIsCreating(false)
    create.reset()
  }

  return (
    <PageSection
      title="API tokens"
      description="For scripts, the command line and other agents. A token can never do more than its person."
    >
      <div className="grid grid-cols-1 gap-3">
        <Loaded query={tokens} what="The tokens">
          {({ tokens }) =>
            tokens.length > 0 && (
              <Rows label="API tokens">
                {tokens.map((token) => (
                  <Row
                    key={token.id}
                    title={
                      <>
                        {token.name} <Badge>{roleLabel(token.role)}</Badge>
                      </>
                    }
                    facts={
                      <>
                        Made{' '}
                        {token.person !== myName && (
                          <>
                            by <bdi>{token.person}</bdi>{' '}
                          </>
                        )}
                        <RelativeTime at={token.createdAt} /> · {token.usedAt ? 'Last used ' : 'Never used'}
                        {token.usedAt && <RelativeTime at={token.usedAt} />}
                      </>
                    }
                  >
                    <Button onClick={() => setRevoking(token)}>Revoke…</Button>
                  </Row>
                ))}
              </Rows>
            )
          }
        </Loaded>
        <Button icon={Plus} className="justify-self-start" onClick={() => setIsCreating(true)}>
          New token
        </Button>
      </div>
      {isCreating && !create.data && (
        <GrantDialog
          title="New API token"
          name={{ label: 'Name', help: 'The record shows it beside yours.', maxLength: MAX_NAME_LENGTH }}
          roles={rolesWithin(myRole)}
          action="Make the token"
          state={create}
          onSubmit={(name, role) => create.mutate({ name, role })}
          onClose={close}
        />
      )}
      {create.data && (
        <ShownOnce
          title="Copy your token"
          description="Send it as a Bearer token, or put it in TREELINE_TOKEN for commands with --url."
          secret={create.data.secret}
          onClose={close}
        />
      )}
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${revoking.name}?`}
          description="Whatever uses it is cut off at once. The runs that it started go on."
          action="Revoke"
          busy={revoke.isPending}
          onConfirm={() => revoke.mutate({ id: revoking.id }, { onSettled: () => setRevoking(undefined) })}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </PageSection>
  )
}
