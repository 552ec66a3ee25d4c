'use client'

import { useInfiniteQuery } from '@tanstack/react-query'
import { ScrollText } from 'lucide-react'
import { NextPage } from '../shell/next-page'
import { PageSection } from '../shell/page-body'
import { useTRPC } from '../shell/trpc'
import { EmptyState } from '../ui/empty-state'
import { Loaded } from '../ui/loaded'
import { RelativeTime } from '../ui/relative-time'
import { Rows } from './rows'

export function ActivityList() {
  const query = useInfiniteQuery(
    useTRPC().activity.list.infiniteQueryOptions({}, { getNextPageParam: (page) => page.nextCursor }),
  )
  return (
    <PageSection
      title="Activity"
      description="Who changed settings, people and tokens, or deleted something. Decisions are in the inbox, and edits in each tree’s history."
    >
      <Loaded query={query} what="The activity">
        {({ pages }) =>
          pages[0]?.activity.length === 0 ? (
            <EmptyState icon={ScrollText} title="Nothing yet" description="The first change will appear here." />
          ) : (
            <div className="flex flex-col gap-3">
              <Rows label="Activity">
                {pages
                  .flatMap((page) => page.activity)
                  .map(({ id, at, by, deed }) => (
                    <li key={id} className="flex items-baseline justify-between gap-4 px-4 py-2">
                      <p className="wrap-anywhere min-w-0">
                        <bdi dir="ltr" className="font-semibold">
                          {by}
                        </bdi>{' '}
                        {deed}
                      </p>
                      <RelativeTime at={at} className="shrink-0 text-muted text-xs" />
                    </li>
                  ))}
              </Rows>
              <NextPage query={query} label="Show older" />
            </div>
          )
        }
      </Loaded>
    </PageSection>
  )
}
