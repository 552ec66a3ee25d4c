'use client'

import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { turnNotificationsOn, useNotificationsOn } from '../inbox/notifications'
import { PageSection } from '../shell/page-body'
import { useTRPC } from '../shell/trpc'
import { Field } from '../ui/field'
import { Loaded } from '../ui/loaded'
import { useWhyNot } from '../ui/permissions'
import { Switch } from '../ui/switch'
import { WebhookCard } from './webhook-card'

const STATUS_REFRESH_MS = 5000

export function NotificationSettings() {
  const isOn = useNotificationsOn()
  const [refusal, setRefusal] = useState<string>()
  const canManage = !useWhyNot()('manage')
  return (
    <>
      <PageSection title="In this browser" description="For as long as a tab of Treeline is open.">
        <Field
          inline
          label="Notify me when a run needs a person"
          help="Not while you are looking at the inbox, or at that run."
          error={refusal}
          className="rounded-lg border p-4 shadow-card"
        >
          <Switch
            checked={isOn}
            onCheckedChange={(wanted) =>
              wanted ? turnNotificationsOn().then(setRefusal) : useNotificationsOn.setState(false, true)
            }
          />
        </Field>
      </PageSection>
      {canManage && <WebhookSettings />}
    </>
  )
}

function WebhookSettings() {
  const webhook = useQuery(useTRPC().webhook.get.queryOptions(undefined, { refetchInterval: STATUS_REFRESH_MS }))
  return (
    <PageSection
      title="Webhook"
      description="Posts each new escalation, with a link to its card, to Slack or to a server of yours."
    >
      <Loaded query={webhook} what="The webhook">
        {(status) => <WebhookCard {...status} />}
      </Loaded>
    </PageSection>
  )
}
