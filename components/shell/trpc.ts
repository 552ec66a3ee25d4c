'use client'

import { createTRPCClient, createWSClient, httpLink, splitLink, TRPCClientError, wsLink } from '@trpc/client'
import type { inferRouterOutputs } from '@trpc/server'
import { createTRPCContext } from '@trpc/tanstack-react-query'
import type { AppRouter } from '@/server/api/router'

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>()

/** What each procedure returns: `ApiOutputs['trees']['get']`. */
export type ApiOutputs = inferRouterOutputs<AppRouter>

const PATH = '/api/trpc'
const LONGEST_RECONNECT_DELAY_MS = 3000

export function createApiClient() {
  // All of a tab's subscriptions share one socket. A browser allows only six HTTP streams to a host, across all tabs.
  const socket = createWSClient({
    url: () => location.origin.replace(/^http/, 'ws') + PATH,
    lazy: { enabled: true, closeMs: 10_000 },
    keepAlive: { enabled: true, intervalMs: 15_000, pongTimeoutMs: 10_000 },
    retryDelayMs: (attempt) => Math.min(250 * 2 ** attempt, LONGEST_RECONNECT_DELAY_MS),
  })
  return createTRPCClient<AppRouter>({
    links: [
      splitLink({
        condition: (operation) => operation.type === 'subscription',
        true: wsLink({ client: socket }),
        false: httpLink({ url: PATH, fetch: fetchOrExplain }),
      }),
    ],
  })
}

class SignedOut extends Error {}

/** Browsers say only "Failed to fetch", and a 401 comes from before tRPC, in a shape that its client cannot read. */
async function fetchOrExplain(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request).catch((cause) => {
    throw new Error('Treeline’s server did not answer. Check that it is running.', { cause })
  })
  if (response.status === 401) throw new SignedOut('Your session has ended. Sign in again.')
  return response
}

export function isSignedOut(error: unknown): boolean {
  return error instanceof TRPCClientError && error.cause instanceof SignedOut
}

/** The code with which the server refused a call, such as `NOT_FOUND`. Absent if it never answered. */
export function refusalCode(error: unknown): string | undefined {
  return error instanceof TRPCClientError ? error.data?.code : undefined
}
