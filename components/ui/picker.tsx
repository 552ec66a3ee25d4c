'use client'

import { ChevronsUpDown } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { cn } from './cn'
import { useFieldControl } from './field'
import { Popover } from './popover'

interface PickerProps {
  /** The name of what opens, such as "Choose a model". */
  title: string
  chosen: ReactNode
  /** Needed outside a `Field`. */
  'aria-label'?: string
  className?: string
  /** A `SearchList`, which is mounted only while it is open. */
  children(close: () => void): ReactNode
}

/** Looks like a `Select`, for more choices than one can scroll through. */
export function Picker({ title, chosen, className, children, ...props }: PickerProps) {
  const [open, setOpen] = useState(false)
  const listId = useId()
  return (
    <Popover
      modal
      id={listId}
      open={open}
      onOpenChange={setOpen}
      aria-label={title}
      className="flex w-104 min-w-(--radix-popover-trigger-width) flex-col p-0"
      trigger={
        <button
          type="button"
          role="combobox"
          aria-expanded={open}
          aria-controls={listId}
          {...props}
          {...useFieldControl()}
          className={cn('control flex h-7 items-center justify-between gap-2', className)}
        >
          <span className="truncate">{chosen}</span>
          <ChevronsUpDown aria-hidden className="text-muted" />
        </button>
      }
    >
      {children(() => setOpen(false))}
    </Popover>
  )
}
