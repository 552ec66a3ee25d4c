'use client'

import { type ComponentProps, useImperativeHandle, useRef, useState } from 'react'
import { formatCount } from '@/server/core/format'
import { excerpt } from '@/server/core/run/text'
import { cn } from './cn'
import { useFieldControl } from './field'
import { TextButton } from './text-button'

/** A browser lays out all of a text box at each key, and megabytes take it seconds. */
const SLOW_LENGTH = 200_000
const PREVIEW_LENGTH = 2000

/** Grows with its text, from `min-h-*` to `max-h-*`. Given a very long one, it shows the start until asked for all. */
export function Textarea({ className, onChange, ref, ...props }: ComponentProps<'textarea'>) {
  const [isEditing, setEditing] = useState(false)
  const text = String(props.value ?? '')
  const isHeldBack = !isEditing && text.length > SLOW_LENGTH
  const box = useRef<HTMLTextAreaElement>(null)
  useImperativeHandle(ref, () => box.current as HTMLTextAreaElement, [])
  function showAll() {
    setEditing(true)
    box.current?.focus()
  }
  return (
    <>
      <textarea
        {...useFieldControl()}
        {...props}
        ref={box}
        {...(isHeldBack && { readOnly: true, value: excerpt(text, PREVIEW_LENGTH) })}
        onChange={(event) => {
          setEditing(true)
          onChange?.(event)
        }}
        className={cn('control field-sizing-content block max-h-80 min-h-14 resize-y py-1.5', className)}
      />
      {isHeldBack && (
        <p className="text-muted text-xs">
          This is the start of {formatCount(text.length, 'character')}.{' '}
          <TextButton onClick={showAll}>{props.readOnly ? 'Show' : 'Edit'} them all, which is slow</TextButton>
        </p>
      )}
    </>
  )
}
