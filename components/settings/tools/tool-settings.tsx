'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { Plus, RotateCcw } from 'lucide-react'
import { useState } from 'react'
import { toast } from 'sonner'
import { PageSection } from '../../shell/page-body'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { ConfirmDialog } from '../../ui/confirm-dialog'
import { Loaded } from '../../ui/loaded'
import { ToolConnectionCard } from './tool-connection-card'
import { ToolConnectionDialog } from './tool-connection-dialog'
import type { ToolConnectionList } from './tool-connections'
import { type DraftType, TOOL_TYPES } from './tool-draft'

export function ToolSettings() {
  const query = useQuery(useTRPC().tools.list.queryOptions())
  return (
    <Loaded query={query} what="The tools">
      {(list) => <Sections {...list} />}
    </Loaded>
  )
}

function Sections({ connections, configFile }: ToolConnectionList) {
  const [adding, setAdding] = useState<DraftType>()
  const own = connections.filter(({ source }) => source !== 'sample')
  const samples = connections.filter(({ source }) => source === 'sample')
  const cards = (some: typeof connections) => (
    <ul className="mb-3 divide-y rounded-lg border shadow-card">
      {some.map((connection) => (
        <ToolConnectionCard key={connection.name} connection={connection} configFile={configFile} />
      ))}
    </ul>
  )
  return (
    <>
      <PageSection
        title="Tool connections"
        description="What workers can act on. Until you say otherwise, each tool is a write that needs approval."
      >
        {own.length > 0 && cards(own)}
        <div className="grid gap-2 sm:grid-cols-3">
          {Object.entries(TOOL_TYPES).map(([type, { label, purpose }]) => (
            <button
              key={type}
              type="button"
              onClick={() => setAdding(type as DraftType)}
              className="group grid content-start rounded-lg border px-3 py-2 text-left shadow-card transition-colors hover:border-line-strong hover:bg-canvas"
            >
              <span className="flex items-center justify-between font-medium">
                Add {label}
                <Plus aria-hidden className="text-muted group-hover:text-accent" />
              </span>
              <span className="text-muted text-xs">{purpose}</span>
            </button>
          ))}
        </div>
        <p className="wrap-anywhere mt-2 text-muted text-xs">
          Programs on this machine and SQLite files can be added only in {configFile ?? 'treeline.config.yaml'}.
        </p>
      </PageSection>
      {samples.length > 0 && (
        <PageSection
          title="Samples"
          description="The templates work on this made-up data. Their tools reach nothing else."
        >
          {cards(samples)}
          <ResetSamples />
        </PageSection>
      )}
      {adding && (
        <ToolConnectionDialog
          type={adding}
          takenNames={connections.map(({ name }) => name)}
          onClose={() => setAdding(undefined)}
        />
      )}
    </>
  )
}

function ResetSamples() {
  const [asking, setAsking] = useState(false)
  const reset = useMutation(
    useTRPC().tools.resetSamples.mutationOptions({
      onSuccess: () => void toast.success('The sample data is as it was shipped.'),
      onSettled: () => setAsking(false),
    }),
  )
  return (
    <>
      <Button icon={RotateCcw} onClick={() => setAsking(true)}>
        Reset sample data…
      </Button>
      {asking && (
        <ConfirmDialog
          title="Reset the sample data?"
          description="This undoes the refunds, edits, reports and messages that runs have made in the samples. The runs stay on record."
          action="Reset"
          busy={reset.isPending}
          onConfirm={() => reset.mutate()}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
