import dynamic from 'next/dynamic'
import { cn } from '../ui/cn'
import { Pane, PaneDivider, Panes } from '../ui/panes'
import { Adviser } from './advice/adviser'
import { Arrivals } from './arrivals'
import { Board } from './board/board'
import { CrashPreview } from './crash/crash-preview'
import { DragLabel } from './drag/drag-label'
import { EditorContext, useLock, useView } from './editor'
import { FindDialog } from './find-dialog'
import { Inspector } from './inspector/inspector'
import { LibraryDialog } from './library/library-dialog'
import { MoveDialog } from './move-dialog'
import { Palette } from './palette'
import { ProblemsBar } from './problems-bar'
import { RunDialog, TryDialog } from './run/run-dialog'
import { SaveTrouble } from './saving/save-trouble'
import { Toolbar } from './toolbar'
import { type OpenedTree, useOpenEditor } from './use-open-editor'

const YamlPane = dynamic(() => import('./yaml/yaml-pane').then((module) => module.YamlPane), { ssr: false })
const HistoryDialog = dynamic(() => import('./history/history-dialog').then((module) => module.HistoryDialog), {
  ssr: false,
})
const RunPanel = dynamic(() => import('./run/run-panel').then((module) => module.RunPanel), { ssr: false })

export function Workspace({ opened }: { opened: OpenedTree }) {
  return (
    <EditorContext value={useOpenEditor(opened)}>
      <Arrangement />
    </EditorContext>
  )
}

function Arrangement() {
  const showsYaml = useView((state) => state.showsYaml)
  const showsCrash = useView((state) => state.showsCrash)
  const showsHistory = useView(({ dialog }) => dialog === 'history')
  const lock = useLock()
  const runId = useView((state) => state.runId)
  return (
    <>
      <Toolbar />
      {lock && <p className="border-b bg-canvas px-4 py-1.5 text-balance text-center text-muted text-xs">{lock}</p>}
      <SaveTrouble />
      <div className="flex min-h-0 grow max-md:flex-col">
        <div className="flex min-h-0 min-w-0 flex-1 max-lg:flex-col">
          <Palette />
          {/* A tree is wide and shallow, so the YAML goes beneath it. */}
          <Panes orientation="vertical" className="min-h-0 min-w-0 flex-1">
            <Pane id="canvas" minSize={120}>
              <div className="flex size-full flex-col">
                <Board />
                {showsCrash && <CrashPreview />}
                {runId && <RunPanel key={runId} runId={runId} />}
              </div>
            </Pane>
            {showsYaml && (
              <>
                <PaneDivider label="Resize the YAML" />
                <Pane id="yaml" minSize={120} defaultSize="45%">
                  <YamlPane />
                </Pane>
              </>
            )}
          </Panes>
        </div>
        <Inspector
          className={cn(
            'max-md:h-[42%] max-md:border-t md:w-80 md:border-l',
            (showsYaml || showsCrash || runId) && 'max-md:hidden',
          )}
        />
      </div>
      <ProblemsBar />
      <DragLabel />
      <MoveDialog />
      <FindDialog />
      <LibraryDialog />
      {showsHistory && <HistoryDialog />}
      <RunDialog />
      <TryDialog />
      {!lock && <Arrivals />}
      <Adviser />
    </>
  )
}
