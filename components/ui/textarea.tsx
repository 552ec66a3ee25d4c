'use client'

import { type ClipboardEvent, type ComponentProps, useImperativeHandle, useRef, useState } from 'react'
import { formatCount } from '@/server/core/format'
import { excerpt } from '@/server/core/run/text'
import { cn } from './cn'
import { useFieldControl } from './field'
import { TextButton } from './text-button'

/** A browser lays out all of a text box at each key, and megabytes take it seconds. */
const SLOW_LENGTH = 200_000
/** A paste of this much would hold the page still for a long time, so it is not laid out at all. */
const STALLING_LENGTH = 1_000_000
const PREVIEW_LENGTH = 2000

/** All that a box tells of a change, since a long paste has no event of its own. */
export interface TextChange {
  target: { value: string }
}

type TextareaProps = Omit<ComponentProps<'textarea'>, 'onChange'> & { onChange?: (change: TextChange) => void }

/** Grows with its text, from `min-h-*` to `max-h-*`. Given a very long one, it shows the start until asked for all. */
export function Textarea({ className, onChange, onPaste, ref, ...props }: TextareaProps) {
  const [isEditing, setEditing] = useState(false)
  const text = String(props.value ?? '')
  const isHeldBack = !isEditing && text.length > SLOW_LENGTH
  const box = useRef<HTMLTextAreaElement>(null)
  useImperativeHandle(ref, () => box.current as HTMLTextAreaElement, [])
  function showAll() {
    setEditing(true)
    box.current?.focus()
  }
  function paste(event: ClipboardEvent<HTMLTextAreaElement>) {
    onPaste?.(event)
    const { currentTarget: target, clipboardData } = event
    const pasted = clipboardData.getData('text/plain')
    if (event.defaultPrevented || target.readOnly || pasted.length <= STALLING_LENGTH) return
    event.preventDefault()
    setEditing(false)
    const lines = pasted.replace(/\r\n?/g, '\n')
    onChange?.({ target: { value: text.slice(0, target.selectionStart) + lines + text.slice(target.selectionEnd) } })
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
        onPaste={paste}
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
