'use client'

import { useQuery } from '@tanstack/react-query'
import { Network, Play } from 'lucide-react'
import { useMemo, useState } from 'react'
import { readTree } from '@/server/core/tree/read-tree'
import { useCommands } from '../shell/commands'
import { PageBody } from '../shell/page-body'
import { PageHeader } from '../shell/page-header'
import { TabbedPage } from '../shell/tabbed-page'
import { useTRPC } from '../shell/trpc'
import { Button, ButtonLink } from '../ui/button'
import { Loaded } from '../ui/loaded'
import { CasesTab } from './cases/cases-tab'
import { useCases } from './cases/use-cases'
import { EvalTable } from './eval-table'
import { StartDialog } from './start-dialog'

export function TreeEvals({ treeId }: { treeId: string }) {
  const saved = useQuery(useTRPC().trees.get.queryOptions({ id: treeId }))
  const yaml = saved.data?.yaml
  const tree = useMemo(() => (yaml === undefined ? undefined : readTree(yaml).tree), [yaml])
  const cases = useCases(treeId)
  const [isStarting, setIsStarting] = useState(false)
  const whyNot = !cases.all?.length && 'Add some cases first.'
  const start = () => setIsStarting(true)
  useCommands('Evals', [
    {
      title: 'Run an eval',
      icon: Play,
      needs: 'build',
      shortcut: 'mod+enter',
      whileTyping: true,
      disabled: !!whyNot,
      run: start,
    },
  ])

  const casesTab = (
    <Loaded query={saved} what="The tree">
      {({ name }) => <CasesTab {...{ treeId, name, tree, cases }} />}
    </Loaded>
  )
  const resultsTab = (
    <PageBody className="max-w-none sm:p-4">
      <EvalTable treeId={treeId} />
    </PageBody>
  )
  return (
    <>
      <PageHeader title={saved.data?.name ?? 'Tree'} parent={{ label: 'Evals', href: '/evals' }}>
        <ButtonLink variant="ghost" icon={Network} href={`/trees/${treeId}`}>
          Open the tree
        </ButtonLink>
        <Button
          variant="primary"
          icon={Play}
          needs="build"
          disabledReason={whyNot}
          tooltip="Run an eval"
          shortcut="mod+enter"
          onClick={start}
        >
          Run eval
        </Button>
      </PageHeader>
      <TabbedPage
        wide
        tabs={[
          { name: 'cases', label: 'Cases', content: casesTab },
          { name: 'results', label: 'Results', content: resultsTab },
        ]}
      />
      {isStarting && <StartDialog treeId={treeId} cases={cases} onClose={() => setIsStarting(false)} />}
    </>
  )
}
