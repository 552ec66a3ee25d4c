'use client'

import { useMutation } from '@tanstack/react-query'
import { LogOut } from 'lucide-react'
import { useState } from 'react'
import { OWNER } from '@/server/core/accounts/names'
import { ROLE_SUMMARIES } from '@/server/core/accounts/roles'
import { PageSection } from '../../shell/page-body'
import { type ApiOutputs, useTRPC } from '../../shell/trpc'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Notice } from '../../ui/notice'
import { roleLabel } from '../role-choices'
import { PasswordDialog } from './password-dialog'
import { Tokens } from './tokens'

export function AccountSettings({ me: { id, name, role } }: { me: ApiOutputs['account']['get'] }) {
  const signOut = useMutation(useTRPC().account.signOut.mutationOptions({ onSuccess: () => location.assign('/') }))
  const [isChanging, setIsChanging] = useState(false)
  return (
    <>
      {role !== 'owner' && <Notice>Only an owner can see and change models, tools, data and people.</Notice>}
      <PageSection title="You" description="This name stands beside what you decide and change.">
        <div className="flex flex-wrap items-center gap-2 rounded-lg border p-4 shadow-card">
          <div className="wrap-anywhere min-w-0 grow basis-64">
            <p className="flex items-center gap-2 font-medium">
              {name} <Badge>{roleLabel(role)}</Badge>
            </p>
            <p className="text-muted text-xs">
              {id === OWNER ? 'You came in with the owner’s token, which needs no account.' : ROLE_SUMMARIES[role]}
            </p>
          </div>
          {id !== OWNER && <Button onClick={() => setIsChanging(true)}>Change password</Button>}
          <Button icon={LogOut} busy={signOut.isPending || signOut.isSuccess} onClick={() => signOut.mutate()}>
            Sign out
          </Button>
        </div>
      </PageSection>
      <Tokens name={name} role={role} />
      {isChanging && <PasswordDialog onClose={() => setIsChanging(false)} />}
    </>
  )
}
