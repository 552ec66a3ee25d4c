'use client'

import { useQuery } from '@tanstack/react-query'
import { CircleUser } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { OWNER } from '@/server/core/accounts/names'
import { withArticle } from '@/server/core/accounts/roles'
import { IconButton } from '../ui/button'
import { StandingContext } from '../ui/permissions'
import { useTRPC } from './trpc'

/** A change of role closes the tab's socket, and this is asked again when that reopens. */
export function useMe() {
  return useQuery(useTRPC().account.get.queryOptions(undefined, { staleTime: Infinity }))
}

export function StandingProvider({ children }: { children: ReactNode }) {
  const { data: me } = useMe()
  return <StandingContext value={me?.role === 'owner' ? undefined : me}>{children}</StandingContext>
}

/** Someone who came by the owner's link has no account to show. */
export function AccountButton() {
  const { data: me } = useMe()
  const router = useRouter()
  if (!me || me.id === OWNER) return null
  return (
    <IconButton
      icon={CircleUser}
      label="Your account"
      tooltip={`${me.name}, ${withArticle(me.role)}`}
      onClick={() => router.push('/settings?tab=account')}
      className="max-sm:hidden"
    />
  )
}
