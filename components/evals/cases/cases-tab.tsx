'use client'

import { useMutation } from '@tanstack/react-query'
import { Download, FileUp, ListChecks, Plus, TriangleAlert } from 'lucide-react'
import { parseAsBoolean, parseAsString, useQueryStates } from 'nuqs'
import { useMemo, useRef, useState } from 'react'
import { toast } from 'sonner'
import { BLANK_CASE, type Case } from '@/server/core/evals/case'
import { type CaseProblem, CaseReader } from '@/server/core/evals/case-reader'
import { writeCases } from '@/server/core/evals/write-csv'
import { formatCount } from '@/server/core/format'
import type { Tree } from '@/server/core/tree/tree'
import { useCommands } from '../../shell/commands'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { downloadText } from '../../ui/download'
import { EmptyState } from '../../ui/empty-state'
import { Input } from '../../ui/input'
import { Loaded } from '../../ui/loaded'
import { matchesSearch } from '../../ui/matches-search'
import { Notice } from '../../ui/notice'
import { CaseGrid } from './case-grid'
import { ImportCases } from './import-cases'
import type { Cases, SavedCase } from './use-cases'

const FILTERS = { search: parseAsString.withDefault(''), problems: parseAsBoolean.withDefault(false) }

interface CasesTabProps {
  treeId: string
  name: string
  /** Absent if it has errors. */
  tree?: Tree
  cases: Cases
}

export function CasesTab({ treeId, name, tree, cases }: CasesTabProps) {
  const trpc = useTRPC()
  const [{ search, problems }, setFilters] = useQueryStates(FILTERS)
  const [isImporting, setIsImporting] = useState(false)
  const [fresh, setFresh] = useState<number>()
  // A case must not slip out of a filter while it is being typed in.
  const [touched, setTouched] = useState<number>()
  const searchBox = useRef<HTMLInputElement>(null)
  const problemOf = useMemo(() => problemFinder(tree), [tree])

  const reload = { onSuccess: () => cases.query.refetch() }
  const adding = useMutation(trpc.cases.add.mutationOptions(reload))
  const removing = useMutation(trpc.cases.remove.mutationOptions(reload))
  const rows = (cases.all ?? []).map((value, index) => ({ value, number: index + 1, problem: problemOf(value) }))
  const troubled = rows.filter(({ problem }) => problem).length
  const shown = rows.filter(
    ({ value, problem }) =>
      value.id === touched ||
      ((!problems || problem) && (!search || matchesSearch(search, value.request, value.expected))),
  )

  function filter(...change: Parameters<typeof setFilters>) {
    setTouched(undefined)
    void setFilters(...change)
  }
  function add() {
    filter(null)
    setFresh(cases.all?.at(-1)?.id ?? 0)
    adding.mutate({ treeId, cases: [BLANK_CASE] })
  }
  function remove({ id, ...value }: SavedCase) {
    const undo = { label: 'Undo', onClick: () => adding.mutate({ treeId, cases: [value] }) }
    removing.mutate({ treeId, id }, { onSuccess: () => toast('The case is deleted', { action: undo }) })
  }
  const exportAll = () => downloadText(`${name}-cases.csv`, writeCases(cases.all ?? []))
  useCommands('Evals', [
    { title: 'Add a case', icon: Plus, needs: 'build', shortcut: 'n', run: add },
    { title: 'Import cases', icon: FileUp, needs: 'build', shortcut: 'i', run: () => setIsImporting(true) },
    { title: 'Export the cases', icon: Download, disabled: rows.length === 0, run: exportAll },
    { title: 'Search the cases', shortcut: '/', run: () => searchBox.current?.focus() },
  ])

  const waysToAdd = (
    <>
      <Button icon={FileUp} needs="build" onClick={() => setIsImporting(true)}>
        Import
      </Button>
      <Button icon={Plus} needs="build" busy={adding.isPending} onClick={add}>
        Add a case
      </Button>
    </>
  )
  const empty = (
    <EmptyState
      icon={ListChecks}
      title="No cases yet"
      description="A case is a request, and the nodes that it should reach, such as billing > refunds. You can also add a finished run from its page."
    >
      {waysToAdd}
    </EmptyState>
  )
  const list = (
    <>
      <div className="flex flex-wrap items-center gap-2 px-4 py-2.5">
        <Input
          ref={searchBox}
          type="search"
          aria-label="Search the cases"
          placeholder="Search requests and routes"
          className="sm:w-64"
          value={search}
          onChange={({ target }) => filter({ search: target.value })}
        />
        {(troubled > 0 || problems) && (
          <Button
            variant="ghost"
            aria-pressed={problems}
            tooltip="Show only these"
            onClick={() => filter({ problems: !problems })}
          >
            <TriangleAlert aria-hidden className="text-failed" />
            {formatCount(troubled, 'problem')}
          </Button>
        )}
        <p role="status" className="mr-auto text-muted text-xs">
          {shown.length < rows.length && `${shown.length} of `}
          {formatCount(rows.length, 'case')} · {cases.isSaved ? 'saved' : cases.saveError ? 'not saved' : 'saving…'}
        </p>
        <div className="flex gap-1.5">
          <Button icon={Download} onClick={exportAll}>
            Export
          </Button>
          {waysToAdd}
        </div>
      </div>
      {!tree && (
        <Notice tone="waiting" className="mx-4 mb-2.5">
          The tree has errors, so the cases cannot be checked against it. Mend them in the editor.
        </Notice>
      )}
      {cases.saveError && (
        <Notice
          tone="failed"
          className="mx-4 mb-2.5"
          action={<Button onClick={() => cases.save().catch(() => {})}>Try again</Button>}
        >
          Your changes are not saved. {cases.saveError.message}
        </Notice>
      )}
      <CaseGrid
        rows={shown}
        tree={tree}
        focusAfter={fresh}
        onFocused={() => setFresh(undefined)}
        onRemove={remove}
        onEdit={(edited) => {
          setTouched(edited.id)
          cases.edit(edited)
        }}
      />
    </>
  )
  return (
    <>
      <Loaded query={cases.query} what="The cases">
        {() => (rows.length === 0 ? empty : list)}
      </Loaded>
      {isImporting && (
        <ImportCases
          treeId={treeId}
          existing={rows.length}
          onImported={reload.onSuccess}
          onClose={() => setIsImporting(false)}
        />
      )}
    </>
  )
}

/** Each keystroke checks one case, not all. */
function problemFinder(tree: Tree | undefined): (each: Case) => CaseProblem | undefined {
  const reader = tree && new CaseReader(tree)
  const known = new WeakMap<Case, CaseProblem | undefined>()
  return (each) => {
    if (!known.has(each)) known.set(each, reader?.problemOf(each))
    return known.get(each)
  }
}
