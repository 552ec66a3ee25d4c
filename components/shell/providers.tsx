'use client'

import { MutationCache, QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { ThemeProvider } from 'next-themes'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { Tooltip } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { StandingProvider } from './me'
import { createApiClient, refusalCode, TRPCProvider } from './trpc'

function createQueryClient(): QueryClient {
  return new QueryClient({
    // The server is often on this machine, so a browser that is offline may still reach it.
    defaultOptions: {
      queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && !refusalCode(error) },
      mutations: { networkMode: 'always' },
    },
    mutationCache: new MutationCache({
      // Nothing fails silently: a mutation reports its own failure, or gets a toast.
      onError(error, _input, _result, { options, meta }) {
        if (!options.onError && !meta?.silent) toast.error(error.message)
      },
    }),
  })
}

export function Providers({ children }: { children: ReactNode }) {
  const [queryClient] = useState(createQueryClient)
  const [apiClient] = useState(createApiClient)
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={queryClient}>
        <TRPCProvider queryClient={queryClient} trpcClient={apiClient}>
          <NuqsAdapter>
            <Tooltip.Provider delayDuration={400} disableHoverableContent>
              <StandingProvider>{children}</StandingProvider>
            </Tooltip.Provider>
          </NuqsAdapter>
        </TRPCProvider>
      </QueryClientProvider>
    </ThemeProvider>
  )
}
