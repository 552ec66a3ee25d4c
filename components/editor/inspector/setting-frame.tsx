import { RotateCcw } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import type { SettableKey } from '@/server/core/tree/edit/tree-edit'
import { definitionOf } from '@/server/core/tree/keys'
import { IconButton } from '../../ui/button'
import { Field } from '../../ui/field'
import { useEditor } from '../editor'
import { edit } from '../gestures'
import type { Setting } from './setting'

interface FrameProps<K extends SettableKey> {
  setting: Setting<K>
  children: ReactNode
}

/** The label and help around one control, and where its value comes from. */
export function SettingFrame<K extends SettableKey>({ setting, error, children }: FrameProps<K> & { error?: string }) {
  const { label, format } = definitionOf(setting.key)
  const isSwitch = format.kind === 'switch'
  return (
    <div className="relative">
      <Field label={label} help={setting.help} error={error} inline={isSwitch}>
        {children}
      </Field>
      {!isSwitch && format.kind !== 'text' && <Origin setting={setting} />}
    </div>
  )
}

/** The same around several controls, each with a label of its own. */
export function SettingGroup<K extends SettableKey>({ setting, children }: FrameProps<K>) {
  const { label, inherited } = definitionOf(setting.key)
  const id = useId()
  return (
    <fieldset aria-describedby={id} className="relative grid min-w-0 grid-cols-1 gap-1">
      <legend className="float-left font-medium text-xs">{label}</legend>
      {children}
      <p id={id} className="text-muted text-xs">
        {setting.help}
      </p>
      {(inherited || setting.fallback !== undefined) && <Origin setting={setting} />}
    </fieldset>
  )
}

function Origin<K extends SettableKey>({ setting }: { setting: Setting<K> }) {
  const editor = useEditor()
  const { key, field, own, fallback, inheritedFrom } = setting
  if (own === undefined) {
    const origin = inheritedFrom === undefined ? fallback !== undefined && 'default' : `from ${inheritedFrom}`
    return <span className="absolute top-0 right-0 max-w-[50%] truncate text-2xs text-muted">{origin}</span>
  }
  function reset() {
    editor.document.forgetTyped((each) => each.startsWith(field))
    edit(editor, [setting.change(undefined)])
  }
  return (
    <IconButton
      size="sm"
      icon={RotateCcw}
      label={`Reset ${definitionOf(key).label.toLowerCase()}`}
      onClick={reset}
      className="absolute -top-0.5 right-0 h-5 *:size-3"
    />
  )
}
