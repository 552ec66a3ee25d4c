import { Network } from 'lucide-react'
import { KIND_ICONS } from '../../canvas/card-frame'
import { Button } from '../../ui/button'
import { EmptyState } from '../../ui/empty-state'
import { Notice } from '../../ui/notice'
import { useDocument, useEditor } from '../editor'
import { add, showLine } from '../gestures'

/** What the canvas says when it has no tree to draw, or an old one. */
export function BoardNotes() {
  const editor = useEditor()
  const isEmpty = useDocument(({ outline }) => outline.nodes.length === 0)
  const fault = useDocument(({ isReadable, problems }) => (isReadable ? undefined : problems[0]))

  if (fault) {
    return (
      <div className="absolute inset-x-3 top-3 mx-auto max-w-xl rounded-lg bg-surface shadow-card">
        <Notice
          tone="waiting"
          action={
            <Button size="sm" onClick={() => showLine(editor, fault)}>
              Go to line {fault.line}
            </Button>
          }
        >
          The YAML cannot be read. {isEmpty ? 'The tree appears once it can.' : 'This is the tree as it last stood.'}
        </Notice>
      </div>
    )
  }
  if (!isEmpty) return null
  return (
    <div className="pointer-events-none absolute inset-0 flex overflow-hidden pb-[10%]">
      <EmptyState
        icon={Network}
        title="Drag a supervisor here"
        description="It takes the request and hands out the work. Then drag agents onto it, to do that work."
        className="[&_button]:pointer-events-auto"
      >
        <Button variant="primary" icon={KIND_ICONS.supervisor} needs="build" onClick={() => add(editor, 'supervisor')}>
          Start with a supervisor
        </Button>
        <Button icon={KIND_ICONS.agent} needs="build" onClick={() => add(editor, 'agent')}>
          Start with one agent
        </Button>
      </EmptyState>
    </div>
  )
}
