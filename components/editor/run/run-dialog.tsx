import { useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import { formatCount } from '@/server/core/format'
import { nodeAlone } from '@/server/core/tree/edit/node-alone'
import type { Problem } from '@/server/core/tree/problem'
import { readTree } from '@/server/core/tree/read-tree'
import { Button } from '../../ui/button'
import { Dialog, DialogActions } from '../../ui/dialog'
import { isOnlyEmpty, selectedNode, useDialog, useDocument, useEditor } from '../editor'
import { showProblem, unlessRefused } from '../gestures'
import { ProblemIcon, problemKey } from '../problem-mark'
import { RunForm, type RunRequest } from './run-form'

const MOST_ERRORS_SHOWN = 5

export function RunDialog() {
  const { open, close } = useDialog('run')
  const tree = useDocument((state) => state.tree)
  const problems = useDocument((state) => state.problems)
  const [request, change] = useRequest()
  return (
    <Dialog
      open={open}
      onOpenChange={close}
      title={tree ? `Run ${tree.name}` : 'This tree cannot run yet'}
      className="max-w-xl"
    >
      {tree ? (
        <RunForm tree={tree} request={request} onChange={change} />
      ) : (
        <Errors problems={problems} onLeave={close} />
      )}
    </Dialog>
  )
}

/** Runs the selected node with no supervisor above it, on a brief that a person writes. */
export function TryDialog() {
  const { document } = useEditor()
  const { open, close } = useDialog('try')
  const [request, change] = useRequest()
  const trial = useMemo(() => {
    const { text, outline, isReadable, problems } = document.state
    const node = selectedNode(document.state)
    if (!open || !node) return undefined
    const yaml = isReadable ? unlessRefused(() => nodeAlone(text, outline, node)) : undefined
    return { name: node.name, yaml, ...(yaml === undefined ? { tree: undefined, problems } : readTree(yaml)) }
  }, [open, document])
  if (!trial) return null
  const { name, yaml, tree, problems } = trial
  return (
    <Dialog
      open
      onOpenChange={close}
      title={tree ? `Try ${name} alone` : `${name} cannot run yet`}
      description={
        tree && 'You stand in for its supervisor. Its children, checks, tools and approvals all work as usual.'
      }
      className="max-w-xl"
    >
      {tree ? (
        <RunForm tree={tree} alone={yaml} request={request} onChange={change} />
      ) : (
        <Errors problems={problems} onLeave={close} />
      )}
    </Dialog>
  )
}

/** Kept outside the form, so that closing the dialog to change the tree loses nothing. */
function useRequest() {
  const [request, setRequest] = useState<RunRequest>({ attached: [] })
  return [request, (change: Partial<RunRequest>) => setRequest((last) => ({ ...last, ...change }))] as const
}

function Errors({ problems, onLeave }: { problems: readonly Problem[]; onLeave(): void }) {
  const editor = useEditor()
  const isEmpty = useDocument(isOnlyEmpty)
  const errors = isEmpty ? [] : problems.filter(({ severity }) => severity === 'error')
  function show(problem: Problem) {
    flushSync(onLeave)
    // Once the dialog has handed the focus back.
    setTimeout(() => showProblem(editor, problem))
  }
  return (
    <>
      {isEmpty && <p>Add a supervisor or an agent first.</p>}
      <ul className="grid gap-2 empty:hidden">
        {errors.slice(0, MOST_ERRORS_SHOWN).map((error) => (
          <li key={problemKey(error)} className="flex gap-2">
            <ProblemIcon of={[error]} className="mt-0.75" />
            <span className="wrap-anywhere grow">{error.message}</span>
            <Button size="sm" onClick={() => show(error)}>
              Show
            </Button>
          </li>
        ))}
      </ul>
      <DialogActions>
        {errors.length > MOST_ERRORS_SHOWN && (
          <p className="grow text-muted">And {formatCount(errors.length - MOST_ERRORS_SHOWN, 'more error')}.</p>
        )}
        <Button onClick={onLeave}>Back to the tree</Button>
      </DialogActions>
    </>
  )
}
