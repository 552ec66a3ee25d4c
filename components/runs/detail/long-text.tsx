'use client'

import { useMemo, useState } from 'react'
import { formatCount } from '@/server/core/format'
import { parseJson } from '@/server/core/json'
import { excerpt } from '@/server/core/run/text'
import { cn } from '../../ui/cn'
import { Markdown } from '../../ui/markdown'
import { PlainText } from '../../ui/plain-text'
import { TextButton } from '../../ui/text-button'

const CODE = 'rounded-md border bg-canvas px-2.5 py-2 font-mono text-ink text-xs leading-5'

interface LongTextProps {
  text: string
  /** `markdown` that is really JSON is shown as `code`. */
  as?: 'plain' | 'markdown' | 'code'
  /** How many characters to show until the reader asks for all. */
  preview?: number
  className?: string
}

/** Text of any length from a person, a model or a tool. */
export function LongText({ text, as = 'plain', preview = 600, className }: LongTextProps) {
  const [whole, setWhole] = useState(false)
  const isJson = useMemo(() => as === 'markdown' && /^\s*[[{]/.test(text) && parseJson(text) !== undefined, [as, text])
  const isLong = text.length > preview * 1.25
  const shown = isLong && !whole ? excerpt(text, preview) : text
  return (
    <div className={cn('min-w-0', className)}>
      {as === 'markdown' && !isJson ? (
        <Markdown text={shown} />
      ) : (
        <PlainText text={shown} className={as === 'plain' ? undefined : CODE} />
      )}
      {isLong && (
        <TextButton className="mt-1 text-xs" onClick={() => setWhole(!whole)}>
          {whole ? 'Show less' : `Show all ${formatCount(text.length, 'character')}`}
        </TextButton>
      )}
    </div>
  )
}

export function JsonText({ value }: { value: unknown }) {
  return <LongText as="code" text={useMemo(() => JSON.stringify(value, null, 2), [value])} />
}
