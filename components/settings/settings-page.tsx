'use client'

import type { ReactNode } from 'react'
import { whyNot } from '@/server/core/accounts/roles'
import { useMe } from '../shell/me'
import { PageBody } from '../shell/page-body'
import { PageHeader } from '../shell/page-header'
import { TabbedPage } from '../shell/tabbed-page'
import { Loaded } from '../ui/loaded'
import { AccountSettings } from './account/account-settings'
import { ActivityList } from './activity-list'
import { ModelSettings } from './model-settings'
import { NotificationSettings } from './notification-settings'
import { PeopleSettings } from './people/people-settings'
import { RetentionSettings } from './retention-settings'
import { ToolSettings } from './tools/tool-settings'

const column = (settings: ReactNode) => <PageBody className="max-w-3xl">{settings}</PageBody>

export function SettingsPage() {
  return (
    <>
      <PageHeader title="Settings" />
      <Loaded query={useMe()} what="Settings">
        {(me) => {
          const account = { name: 'account', label: 'Account', content: column(<AccountSettings me={me} />) }
          const notifications = {
            name: 'notifications',
            label: 'Notifications',
            content: column(<NotificationSettings />),
          }
          if (whyNot(me, 'manage')) return <TabbedPage tabs={[account, notifications]} />
          return (
            <TabbedPage
              tabs={[
                { name: 'models', label: 'Models', content: column(<ModelSettings />) },
                { name: 'tools', label: 'Tools', content: column(<ToolSettings />) },
                notifications,
                { name: 'data', label: 'Data', content: column(<RetentionSettings />) },
                { name: 'people', label: 'People', content: column(<PeopleSettings />) },
                account,
                { name: 'activity', label: 'Activity', content: column(<ActivityList />) },
              ]}
            />
          )
        }}
      </Loaded>
    </>
  )
}
