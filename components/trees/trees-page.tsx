'use client'

import { useQuery } from '@tanstack/react-query'
import { FileUp, Plus } from 'lucide-react'
import { useState } from 'react'
import { DefaultModelQuestion } from '../settings/default-model'
import { useCommands } from '../shell/commands'
import { PageBody } from '../shell/page-body'
import { PageHeader } from '../shell/page-header'
import { useTRPC } from '../shell/trpc'
import { Button } from '../ui/button'
import { ErrorState } from '../ui/error-state'
import { useWhyNot } from '../ui/permissions'
import { Skeleton } from '../ui/skeleton'
import { DropNotice } from './drop-notice'
import { Examples } from './examples'
import { ImportDialog } from './import-dialog'
import { TreeList } from './tree-list'
import { NEW_TREE, useCreateTree } from './use-create-tree'
import { useDropAndPaste } from './use-drop-and-paste'
import { Welcome } from './welcome'

export function TreesPage() {
  const { data, error, refetch } = useQuery(useTRPC().trees.list.queryOptions())
  const [importing, setImporting] = useState<{ pasted: string }>()
  const { create, underWay } = useCreateTree()
  const canBuild = !useWhyNot()('build')
  const openImport = (pasted = '') => setImporting({ pasted })
  const hovering = useDropAndPaste(create, openImport)

  useCommands('Trees', [
    { title: 'New tree', shortcut: 'n', needs: 'build', unlisted: true, run: () => create(NEW_TREE) },
    { title: 'Import a tree', icon: FileUp, shortcut: 'i', needs: 'build', run: () => openImport() },
    { title: 'Import from the clipboard', shortcut: 'mod+v', needs: 'build' },
  ])

  const isEmpty = data?.trees.length === 0
  const size = isEmpty ? 'lg' : 'md'
  const waysToBegin = (
    <>
      <Button
        size={size}
        variant="primary"
        icon={Plus}
        needs="build"
        busy={underWay === NEW_TREE}
        onClick={() => create(NEW_TREE)}
      >
        New tree
      </Button>
      <Button size={size} icon={FileUp} needs="build" onClick={() => openImport()}>
        Import
      </Button>
    </>
  )

  return (
    <>
      <PageHeader title="Trees">{data && !isEmpty && waysToBegin}</PageHeader>
      <PageBody>
        {data && (
          <>
            {canBuild && <DefaultModelQuestion />}
            {isEmpty ? <Welcome>{waysToBegin}</Welcome> : <TreeList trees={data.trees} />}
            {canBuild && <Examples onChoose={create} />}
          </>
        )}
        {!data && error && <ErrorState title="Your trees did not load" error={error} onRetry={refetch} />}
        {!data && !error && <Skeleton className="h-64" />}
      </PageBody>
      {canBuild && importing && (
        <ImportDialog
          {...importing}
          busy={underWay !== undefined}
          onImport={create}
          onClose={() => setImporting(undefined)}
        />
      )}
      {canBuild && hovering && <DropNotice>Drop the file to import it</DropNotice>}
    </>
  )
}
