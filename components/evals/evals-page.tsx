'use client'

import { useQueryState } from 'nuqs'
import { PageBody, PageSection } from '../shell/page-body'
import { PageHeader } from '../shell/page-header'
import { EvalTable } from './eval-table'
import { TreeChooser } from './tree-chooser'
import { TreeEvals } from './tree-evals'

export function EvalsPage() {
  const [treeId] = useQueryState('tree')
  if (treeId) return <TreeEvals key={treeId} treeId={treeId} />
  return (
    <>
      <PageHeader title="Evals" />
      <PageBody>
        <PageSection title="Cases" description="A case is a request, and where a tree should send it. Choose a tree.">
          <TreeChooser />
        </PageSection>
        <PageSection title="Results" description="Every eval, from here or from the command line.">
          <EvalTable />
        </PageSection>
      </PageBody>
    </>
  )
}
