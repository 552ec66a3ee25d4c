import { GripVertical } from 'lucide-react'
import { KIND_ICONS } from '../canvas/card-frame'
import { cn } from '../ui/cn'
import { Tab, TabList, TabPanel, Tabs } from '../ui/tabs'
import { Tooltip } from '../ui/tooltip'
import { useEditor, useLock } from './editor'
import { add } from './gestures'
import { LibraryList } from './library/library-list'
import { OutlineList } from './outline-list'
import type { NodeKind } from './placing'

const PANEL = 'flex min-h-0 grow flex-col outline-none'

export function Palette() {
  if (useLock()) {
    return (
      <aside aria-label="Outline" className="flex w-48 shrink-0 flex-col border-r max-lg:hidden">
        <OutlineList />
      </aside>
    )
  }
  return (
    <aside aria-label="Palette" className="flex shrink-0 flex-col max-lg:border-b lg:w-48 lg:border-r">
      <div className="grid gap-2 p-2 max-lg:grid-cols-2 lg:p-3">
        <PaletteItem kind="supervisor" label="Supervisor" help="Hands out work" />
        <PaletteItem kind="agent" label="Agent" help="Does one job" />
      </div>
      <Tabs defaultValue="outline" className="flex min-h-0 grow flex-col max-lg:hidden">
        <TabList className="text-xs">
          <Tab value="outline">Outline</Tab>
          <Tab value="library">Templates</Tab>
        </TabList>
        <TabPanel value="outline" tabIndex={-1} className={PANEL}>
          <OutlineList />
        </TabPanel>
        <TabPanel value="library" tabIndex={-1} className={PANEL}>
          <LibraryList />
        </TabPanel>
      </Tabs>
    </aside>
  )
}

function PaletteItem({ kind, label, help }: { kind: NodeKind; label: string; help: string }) {
  const editor = useEditor()
  const Icon = KIND_ICONS[kind]
  return (
    <Tooltip content="Drag it onto the tree, or click to add it at the selection" shortcut={kind[0]} side="right">
      <button
        type="button"
        aria-label={`Add ${kind}`}
        onPointerDown={(event) => {
          // A touch would leave the focus in a name that is still being typed.
          event.currentTarget.focus()
          editor.drag.press(event, { type: 'new', kind })
        }}
        onClick={() => add(editor, kind)}
        className="flex cursor-grab touch-none select-none items-center gap-2.5 rounded-lg border border-line-strong bg-raised py-1.5 pr-1.5 pl-2.5 text-left shadow-card transition-colors hover:border-accent"
      >
        <Icon aria-hidden className={cn('size-4', kind === 'supervisor' ? 'text-accent' : 'text-muted')} />
        <span className="grow">
          <span className="block font-medium">{label}</span>
          <span className="block text-muted text-xs max-sm:hidden">{help}</span>
        </span>
        <GripVertical aria-hidden className="text-line-strong" />
      </button>
    </Tooltip>
  )
}
