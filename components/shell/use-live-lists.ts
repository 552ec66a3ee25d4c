'use client'

import { useQuery, useQueryClient } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { useRef, useState } from 'react'
import { coalesce } from './coalesce'
import { isSignedOut, useTRPC } from './trpc'

export type ServerState = 'reachable' | 'away' | 'signed-out'

const REFRESH_PAUSE_MS = 250
const PROBE_INTERVAL_MS = 2000

/** Keeps every list of runs and escalations up to date, and reports what that shows of the server. */
export function useLiveLists(): { openEscalations: number; server: ServerState } {
  const trpc = useTRPC()
  const queryClient = useQueryClient()

  const [refresh] = useState(() => {
    const lists = [trpc.runs.list.pathFilter(), trpc.escalations.pathFilter(), trpc.overview.pathFilter()]
    // A load that is under way may predate the change, so it is repeated. It is never cancelled: it may be the next
    // page, which a person has asked for.
    async function reload(list: (typeof lists)[number]) {
      await queryClient.refetchQueries({ ...list, fetchStatus: 'fetching' }, { cancelRefetch: false })
      await queryClient.invalidateQueries(list, { cancelRefetch: false })
    }
    return coalesce(() => Promise.all(lists.map(reload)), REFRESH_PAUSE_MS)
  })

  const hasConnected = useRef(false)
  const changes = useSubscription(
    trpc.runs.changes.subscriptionOptions(undefined, {
      // One comes at the start, also after each reconnect, and stands for whatever changed meanwhile.
      onData: refresh,
      onStarted() {
        if (hasConnected.current) void queryClient.invalidateQueries(trpc.account.get.pathFilter())
        hasConnected.current = true
        void queryClient.invalidateQueries({ predicate: (query) => query.state.status === 'error' })
      },
    }),
  )

  // A socket never says why it was refused, so while it is down this query tells a lost server from a lost session.
  const { data: openEscalations, error } = useQuery(
    trpc.escalations.count.queryOptions(undefined, {
      // The first change brings the true count.
      initialData: 0,
      refetchOnMount: false,
      retry: false,
      refetchInterval: changes.status !== 'pending' && PROBE_INTERVAL_MS,
    }),
  )

  return { openEscalations, server: error ? stateAfter(error) : 'reachable' }
}

function stateAfter(error: unknown): ServerState {
  return isSignedOut(error) ? 'signed-out' : 'away'
}
