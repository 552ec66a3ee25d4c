import { Hand, Plus, X } from 'lucide-react'
import type { ToolGrant } from '@/server/core/tree/tree'
import { Button, IconButton } from '../../ui/button'
import { CappedList } from '../../ui/capped-list'
import { cn } from '../../ui/cn'
import { TONE_TEXT } from '../../ui/tone'
import { useEditor } from '../editor'
import { edit } from '../gestures'
import { describeGrant, useToolConnections } from '../tools/tool-facts'
import { ToolPicker } from '../tools/tool-picker'
import { RowText } from './row-text'
import type { Setting } from './setting'
import { SettingGroup } from './setting-frame'
import { type Row, useList } from './use-list'

export function ToolsSetting({ setting }: { setting: Setting<'tools'> }) {
  const editor = useEditor()
  const { rows } = useList(setting)
  const grants = setting.own ?? []
  function add(use: string) {
    if (grants.some((grant) => grant.use === use)) return
    edit(editor, [setting.change([...grants, { use, approvalRequired: false }])])
  }
  return (
    <SettingGroup setting={setting}>
      <CappedList items={rows} first={20} last={5} keyOf={({ field }) => field} className="gap-1 empty:hidden">
        {(row) => <ToolRow row={row} />}
      </CappedList>
      <ToolPicker
        chosen={grants.map(({ use }) => use)}
        onChoose={add}
        trigger={
          <Button size="sm" icon={Plus} className="justify-self-start">
            Add a tool
          </Button>
        }
      />
    </SettingGroup>
  )
}

function ToolRow({ row }: { row: Row<ToolGrant> }) {
  const editor = useEditor()
  const { item, number, change } = row
  const connections = useToolConnections().data?.connections
  const note = connections && describeGrant(connections, item)
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-start gap-0.5">
      <RowText
        label={`Tool ${number}`}
        field={row.field}
        written={item.use}
        toEdit={(use) => change({ ...item, use: use.trim() })}
        placeholder="connection/tool"
        code
      />
      <IconButton
        icon={Hand}
        label={`Always ask before tool ${number}`}
        tooltip="Ask a person before each call, even where the connection would not"
        aria-pressed={item.approvalRequired}
        onClick={() => edit(editor, [change({ ...item, approvalRequired: !item.approvalRequired })])}
        className="aria-pressed:bg-waiting/10 aria-pressed:text-waiting"
      />
      <IconButton icon={X} label={`Remove tool ${number}`} onClick={row.remove} />
      {note && <p className={cn('wrap-anywhere col-span-full mb-1 text-2xs', TONE_TEXT[note.tone])}>{note.text}</p>}
    </div>
  )
}
