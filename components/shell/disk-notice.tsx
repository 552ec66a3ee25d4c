import { useSubscription } from '@trpc/tanstack-react-query'
import { HardDrive } from 'lucide-react'
import Link from 'next/link'
import { useTRPC } from './trpc'

export function DiskNotice() {
  const health = useSubscription(useTRPC().health.watch.subscriptionOptions())
  return (
    <div aria-live="polite">
      {health.data?.diskIsFull && (
        <p className="flex justify-center gap-2 border-b bg-failed/10 px-4 py-1.5 text-failed text-xs">
          <HardDrive aria-hidden className="mt-px shrink-0" />
          <span>
            The server’s disk is full. Runs are paused, and go on when there is room. Free some space, or{' '}
            <Link href="/runs" className="underline underline-offset-2">
              delete old runs
            </Link>
            .
          </span>
        </p>
      )}
    </div>
  )
}
