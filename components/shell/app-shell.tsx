'use client'

import { type ReactNode, Suspense } from 'react'
import { useNotifications } from '../inbox/notifications'
import { ClusterNotice } from './cluster-notice'
import { DiskNotice } from './disk-notice'
import { GlobalCommands } from './global-commands'
import { AccountButton } from './me'
import { Navigation } from './navigation'
import { usePageTitle } from './page-header'
import { ServerNotice } from './server-notice'
import { Toasts } from './toasts'
import { useLiveLists } from './use-live-lists'

export function AppShell({ children }: { children: ReactNode }) {
  const { openEscalations, server } = useLiveLists()
  useNotifications()
  const page = usePageTitle()
  return (
    <div className="flex h-dvh max-sm:flex-col-reverse">
      <title>{`${openEscalations > 0 ? `(${openEscalations}) ` : ''}${page && `${page} · `}Treeline`}</title>
      <a href="#page" className="overlay fixed top-2 left-2 not-focus:-translate-y-20 px-3 py-1.5">
        Skip to the page
      </a>
      <Navigation openEscalations={openEscalations}>
        <GlobalCommands />
        <AccountButton />
      </Navigation>
      <main id="page" className="flex min-h-0 min-w-0 flex-1 flex-col bg-surface">
        <ServerNotice server={server} />
        {server === 'reachable' && <DiskNotice />}
        {server === 'reachable' && <ClusterNotice />}
        {/* Pages read their state from the URL, which is not known when they are built. */}
        <Suspense>{children}</Suspense>
      </main>
      <Toasts />
    </div>
  )
}
