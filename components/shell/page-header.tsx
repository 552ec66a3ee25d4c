'use client'

import Link from 'next/link'
import { type ReactNode, useEffect } from 'react'
import { create } from 'zustand'

/** The name of the page in view, for the browser's tab. */
export const usePageTitle = create<string>(() => '')

interface PageHeaderProps {
  /** The page's heading, and the title of its tab. */
  title: string
  /** The list that this page belongs to. */
  parent?: { label: string; href: string }
  /** Stands beside the title: a status, a count. */
  details?: ReactNode
  /** Actions, at the far end. */
  children?: ReactNode
}

/** The first row of every page. A page is a column that fills the window and scrolls its own content. */
export function PageHeader({ title, parent, details, children }: PageHeaderProps) {
  useEffect(() => {
    usePageTitle.setState(title, true)
    return () => usePageTitle.setState('', true)
  }, [title])

  return (
    <header className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b bg-surface px-4 py-1.5">
      <div className="flex min-w-0 max-w-full items-center gap-2 sm:max-w-fit sm:grow sm:basis-40">
        {parent && (
          <>
            <Link href={parent.href} prefetch={false} className="shrink-0 rounded-sm text-muted hover:text-ink">
              {parent.label}
            </Link>
            <span aria-hidden className="h-3.5 w-px shrink-0 rotate-18 bg-line-strong" />
          </>
        )}
        <h1 title={title} className="truncate font-semibold">
          {title}
        </h1>
      </div>
      {details && <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1 text-muted">{details}</div>}
      {children && <div className="ml-auto flex flex-wrap items-center gap-1.5">{children}</div>}
    </header>
  )
}
