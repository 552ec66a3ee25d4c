import { ChevronUp, CircleCheck, Sprout } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { formatCount } from '@/server/core/format'
import type { Problem } from '@/server/core/tree/problem'
import { describeSize } from '../trees/tree-size'
import { Button } from '../ui/button'
import { cn } from '../ui/cn'
import { AdviceIcon } from './advice/advice-mark'
import { isOnlyEmpty, useDocument, useEditor, useView } from './editor'
import { reveal, showLine, showProblem } from './gestures'
import { ProblemIcon, problemKey } from './problem-mark'

const LINK = 'min-w-0 rounded-sm text-left hover:underline'

type List = 'problems' | 'advice'

export function ProblemsBar() {
  const editor = useEditor()
  const problems = useDocument((state) => state.problems)
  const advice = useView((state) => state.advice)
  const nodes = useDocument(({ outline }) => outline.nodes)
  const [open, setOpen] = useState<List>()
  const isEmpty = useDocument(isOnlyEmpty)
  const first = isEmpty ? undefined : problems[0]
  const supervisors = nodes.filter(({ kind }) => kind === 'supervisor').length

  const toggle = (list: List, icon: ReactNode, label: string) => (
    <Button
      variant="ghost"
      size="sm"
      aria-expanded={open === list}
      onClick={() => setOpen(open === list ? undefined : list)}
      className="text-ink"
    >
      {icon}
      {label}
      <ChevronUp aria-hidden className={cn('text-muted transition-transform', open === list && 'rotate-180')} />
    </Button>
  )

  return (
    <section aria-label="Problems" className="flex shrink-0 flex-col-reverse border-t text-xs">
      <div className="flex h-8 items-center gap-2 px-2">
        {first ? (
          toggle('problems', <ProblemIcon of={problems} />, formatCount(problems.length, 'problem'))
        ) : (
          <p className="flex items-center gap-1.5 px-2 text-muted">
            {isEmpty ? <Sprout aria-hidden /> : <CircleCheck aria-hidden className="text-succeeded" />}
            {isEmpty ? 'Add a supervisor or an agent to begin' : 'No problems'}
          </p>
        )}
        {advice.length > 0 && toggle('advice', <AdviceIcon />, formatCount(advice.length, 'tip'))}
        {first && open !== 'problems' && <ProblemLinks problem={first} className="truncate text-muted" />}
        <p className="ml-auto shrink-0 px-2 text-muted max-md:hidden">
          {nodes.length > 0 && describeSize({ supervisors, agents: nodes.length - supervisors })}
        </p>
      </div>
      <ul className="max-h-48 overflow-y-auto border-b px-4 py-1.5 empty:hidden *:flex *:items-start *:gap-2 *:py-1">
        {open === 'problems' &&
          first &&
          problems.map((problem) => (
            <li key={problemKey(problem)}>
              <ProblemIcon of={[problem]} className="mt-px" />
              <ProblemLinks problem={problem} className="wrap-anywhere" />
            </li>
          ))}
        {open === 'advice' &&
          advice.map(({ rule, node, message }) => (
            <li key={`${rule} ${node}`}>
              <AdviceIcon className="mt-px" />
              <button type="button" onClick={() => reveal(editor, node)} className={cn(LINK, 'wrap-anywhere')}>
                {message}
              </button>
            </li>
          ))}
      </ul>
    </section>
  )
}

/** The message leads to the node, if it is about one; the line number always leads to the YAML. */
function ProblemLinks({ problem, className }: { problem: Problem; className: string }) {
  const editor = useEditor()
  return (
    <>
      <button type="button" onClick={() => showProblem(editor, problem)} className={cn(LINK, className)}>
        {problem.message}
      </button>
      <LineLink {...problem} />
    </>
  )
}

export function LineLink({ line, column }: { line: number; column?: number }) {
  const editor = useEditor()
  return (
    <button
      type="button"
      onClick={() => showLine(editor, { line, column })}
      className="shrink-0 whitespace-nowrap rounded-sm text-accent hover:underline"
    >
      Line {line}
    </button>
  )
}
