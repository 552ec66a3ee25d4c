import { Ellipsis, SlidersHorizontal } from 'lucide-react'
import type { Outline, OutlineNode } from '@/server/core/tree/outline'
import { KIND_ICONS } from '../../canvas/card-frame'
import { Button } from '../../ui/button'
import { cn } from '../../ui/cn'
import { Disclosure } from '../../ui/disclosure'
import { NodeAdvice } from '../advice/advice-mark'
import { ChoiceMenu } from '../choice-menu'
import { selectedNode, useDocument, useLock } from '../editor'
import { NameInput } from '../name-input'
import { useNodeCommands } from '../node-commands'
import { ProblemIcon, problemKey, useProblemsOf } from '../problem-mark'
import { LineLink } from '../problems-bar'
import { type Section, sectionsFor } from './sections'
import { SettingField } from './setting-field'
import { SeveralNodes } from './several-nodes'

/** Every setting of the selected node or, with none selected, of the tree. */
export function Inspector({ className }: { className?: string }) {
  const outline = useDocument((state) => state.outline)
  const node = useDocument(selectedNode)
  const isReadable = useDocument((state) => state.isReadable)
  const isSeveral = useDocument(({ selected }) => selected.length > 1)
  return (
    <aside aria-label="Inspector" className={cn('flex shrink-0 flex-col', className)}>
      {isSeveral && <SeveralNodes />}
      <div inert={!isReadable} hidden={isSeveral} className="flex min-h-0 grow flex-col inert:opacity-50">
        <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-4">
          {node ? (
            <NodeHeading node={node} />
          ) : (
            <h2 className="flex items-center gap-2.5 font-semibold">
              <SlidersHorizontal aria-hidden className="text-muted" />
              The whole tree
            </h2>
          )}
        </div>
        <div className="max-h-1/3 shrink-0 overflow-y-auto">{node && <NodeProblems node={node.name} />}</div>
        <div className="relative min-h-0 grow overflow-y-auto pb-6">
          {sectionsFor(node).map((section) => (
            <Settings key={section.title} section={section} outline={outline} node={node} />
          ))}
        </div>
        {node && <NodeAdvice node={node.name} />}
      </div>
      {!isReadable && <p className="border-t px-4 py-2 text-xs">Mend the YAML to change settings here.</p>}
    </aside>
  )
}

function NodeHeading({ node }: { node: OutlineNode }) {
  const commands = useNodeCommands()
  const Icon = KIND_ICONS[node.kind]
  return (
    <>
      <Icon aria-hidden className={node.kind === 'supervisor' ? 'text-accent' : 'text-muted'} />
      <NameInput
        node={node.name}
        readOnly={Boolean(useLock())}
        aria-label="Name"
        className="border-transparent px-1.5 hover:border-line-strong"
      />
      <span className="px-1 text-muted text-xs capitalize">{node.kind}</span>
      <ChoiceMenu
        choices={commands}
        trigger={
          <Button variant="ghost" icon={Ellipsis} aria-label={`Actions for ${node.name}`} className="w-7 px-0" />
        }
      />
    </>
  )
}

function NodeProblems({ node }: { node: string }) {
  return useProblemsOf(node).map((problem) => (
    <p key={problemKey(problem)} className="flex gap-2 border-b bg-canvas px-4 py-2 text-xs">
      <ProblemIcon of={[problem]} className="mt-px" />
      <span className="wrap-anywhere">
        {problem.message} <LineLink {...problem} />
      </span>
    </p>
  ))
}

function Settings({ section, outline, node }: { section: Section; outline: Outline; node: OutlineNode | undefined }) {
  const { title, folded, keys } = section
  const fields = (
    <fieldset
      disabled={Boolean(useLock())}
      className="grid min-w-0 grid-cols-1 gap-3.5 py-1.5 disabled:[&_.control]:text-ink disabled:[&_button:not(.control)]:pointer-events-none disabled:[&_button:not(.control)]:opacity-55"
    >
      {keys.map((key) => (
        <SettingField key={key} name={key} outline={outline} node={node} />
      ))}
    </fieldset>
  )
  const setCount = keys.filter((key) => (node ?? outline).own[key] !== undefined).length
  const heading = (
    <>
      {title}
      {setCount > 0 && <span className="ml-auto font-normal text-accent">{setCount} set</span>}
    </>
  )
  return <div className="border-b px-4 py-2">{folded ? <Disclosure title={heading}>{fields}</Disclosure> : fields}</div>
}
