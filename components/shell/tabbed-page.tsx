'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { Tab, TabList, TabPanel, Tabs } from '../ui/tabs'

interface PageTab {
  /** Its name in the URL. The first has none there. */
  name: string
  label: string
  content: ReactNode
}

/** The body of a page that has several views, each a column of `max-w-3xl` unless it is `wide`. */
export function TabbedPage({ tabs, wide }: { tabs: [PageTab, ...PageTab[]]; wide?: boolean }) {
  const [named, setNamed] = useQueryState('tab', { defaultValue: tabs[0].name, history: 'push' })
  const shown = tabs.find(({ name }) => name === named) ?? tabs[0]
  return (
    <Tabs value={shown.name} onValueChange={setNamed} className="flex min-h-0 flex-1 flex-col">
      <TabList className={wide ? 'px-4' : 'px-4 max-sm:flex-wrap max-sm:gap-y-0 sm:px-[max(2rem,50%-22rem)]'}>
        {tabs.map(({ name, label }) => (
          <Tab key={name} value={name}>
            {label}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={shown.name} value={shown.name} className="flex min-h-0 flex-1 flex-col -outline-offset-2">
        {shown.content}
      </TabPanel>
    </Tabs>
  )
}
