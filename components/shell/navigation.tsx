'use client'

import { Activity, ChartColumn, Inbox, ListChecks, Network, Settings2 } from 'lucide-react'
import Image from 'next/image'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'

export const PAGES = [
  { href: '/trees', label: 'Trees', icon: Network, shortcut: 'g t' },
  { href: '/runs', label: 'Runs', icon: Activity, shortcut: 'g r' },
  { href: '/overview', label: 'Overview', icon: ChartColumn, shortcut: 'g o' },
  { href: '/evals', label: 'Evals', icon: ListChecks, shortcut: 'g e' },
  { href: '/inbox', label: 'Inbox', icon: Inbox, shortcut: 'g i' },
  { href: '/settings', label: 'Settings', icon: Settings2, shortcut: 'g s' },
]

/** The other pages' scripts are fetched only once this one has had time to open. */
const PREFETCH_DELAY_MS = 1500

/** A rail at the left of a wide window, and a bar at the foot of a narrow one. */
export function Navigation({ openEscalations, children }: { openEscalations: number; children: ReactNode }) {
  const pathname = usePathname()
  const [prefetch, setPrefetch] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setPrefetch, PREFETCH_DELAY_MS, true)
    return () => clearTimeout(timer)
  }, [])
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 items-center max-sm:border-t max-sm:px-2 sm:w-15 sm:flex-col sm:border-r"
    >
      <div className="grid h-11 place-items-center max-sm:hidden">
        <Image src="/icon.svg" alt="Treeline" width={24} height={24} unoptimized priority />
      </div>
      {PAGES.map(({ href, label, icon: Icon }) => {
        const count = href === '/inbox' ? openEscalations : 0
        return (
          <Link
            key={href}
            href={href}
            prefetch={prefetch}
            aria-current={pathname.startsWith(href) ? 'page' : undefined}
            aria-label={count > 0 ? `${label}, ${count} waiting` : undefined}
            className="group flex flex-col items-center gap-0.5 rounded-lg py-1.5 font-medium text-2xs text-muted -outline-offset-2 hover:text-ink aria-[current]:text-ink max-sm:grow sm:w-14"
          >
            <span className="relative grid h-7 w-9 place-items-center rounded-lg transition-colors group-hover:bg-subtle group-aria-[current]:bg-accent/12 group-aria-[current]:text-accent">
              <Icon aria-hidden className="size-4" />
              {count > 0 && (
                <span className="absolute -top-1 left-5 min-w-4 animate-appear rounded-full bg-waiting px-1 text-center font-semibold text-surface ring-2 ring-canvas">
                  {count > 99 ? '99+' : count}
                </span>
              )}
            </span>
            {label}
          </Link>
        )
      })}
      <div className="flex gap-1 max-sm:border-l max-sm:pl-2 sm:mt-auto sm:flex-col sm:pb-3">{children}</div>
    </nav>
  )
}
