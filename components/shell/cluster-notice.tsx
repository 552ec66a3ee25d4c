import { useQuery } from '@tanstack/react-query'
import { ServerOff } from 'lucide-react'
import { useTRPC } from './trpc'

const ASK_EVERY = 5000

export function ClusterNotice() {
  const { data } = useQuery({
    ...useTRPC().health.cluster.queryOptions(),
    refetchInterval: ({ state }) => state.data?.isCluster !== false && ASK_EVERY,
  })
  return (
    <div aria-live="polite">
      {data?.isCluster && (data.workers === 0 || !data.reachesTemporal) && (
        <p className="flex justify-center gap-2 border-b bg-waiting/10 px-4 py-1.5 text-waiting text-xs">
          <ServerOff aria-hidden className="mt-px shrink-0" />
          {data.reachesTemporal ? (
            <span>
              No worker is running. Runs and decisions are kept, and wait for one. Start it with{' '}
              <code className="whitespace-nowrap font-mono">treeline worker</code>.
            </span>
          ) : (
            'This server cannot reach Temporal. Runs and decisions are kept, and go on when it is back.'
          )}
        </p>
      )}
    </div>
  )
}
