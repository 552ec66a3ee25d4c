'use client'

import { Picker } from '../ui/picker'
import { ModelList, type ModelListProps } from './model-list'

interface ModelPickerProps extends ModelListProps {
  placeholder?: string
  /** Needed outside a `Field`. */
  'aria-label'?: string
  className?: string
}

/** Picks a model, as `connection/model`, from those that the connections list or by typing its id. */
export function ModelPicker({
  placeholder = 'Choose a model',
  'aria-label': label,
  className,
  onChange,
  ...list
}: ModelPickerProps) {
  const chosen = <span className={list.value ? 'font-mono text-xs' : 'text-muted'}>{list.value ?? placeholder}</span>
  return (
    <Picker title="Choose a model" chosen={chosen} aria-label={label} className={className}>
      {(close) => (
        <ModelList
          {...list}
          onChange={(model) => {
            close()
            onChange(model)
          }}
        />
      )}
    </Picker>
  )
}
