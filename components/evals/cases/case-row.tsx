'use client'

import { ChevronRight, Trash2 } from 'lucide-react'
import { useEffect, useId, useRef, useState } from 'react'
import { type CaseField, linesOf } from '@/server/core/evals/case'
import type { CaseProblem } from '@/server/core/evals/case-reader'
import { formatCount } from '@/server/core/format'
import { Button, IconButton } from '../../ui/button'
import { cn } from '../../ui/cn'
import { Field } from '../../ui/field'
import { useWhyNot } from '../../ui/permissions'
import { Textarea, type TextChange } from '../../ui/textarea'
import type { SavedCase } from './use-cases'

export const COLUMNS = 'grid grid-cols-[2.25rem_1fr_auto] gap-x-2 pr-3 pl-1 md:grid-cols-[2.75rem_3fr_2fr_7.5rem]'
const CELL = 'control px-2 not-aria-invalid:not-hover:not-focus:border-transparent not-focus:bg-transparent'

const CHECKS: { field: CaseField; label: string; help: string }[] = [
  { field: 'contains', label: 'The answer contains', help: 'One text a line. Letter case counts.' },
  { field: 'regex', label: 'The answer matches', help: 'A regular expression.' },
  { field: 'calls', label: 'Tools that are called', help: 'One connection/tool a line. No write is really sent.' },
]

export interface CaseRowProps {
  value: SavedCase
  number: number
  problem?: CaseProblem
  /** The id of the routes to offer. */
  routeList: string
  takesFocus: boolean
  onFocused(): void
  onEdit(edited: SavedCase): void
  onRemove(removed: SavedCase): void
}

export function CaseRow({ value, number, problem, routeList, takesFocus, onFocused, onEdit, onRemove }: CaseRowProps) {
  const [isOpen, setIsOpen] = useState(false)
  const request = useRef<HTMLTextAreaElement>(null)
  const problemId = useId()
  useEffect(() => {
    if (!takesFocus) return
    request.current?.focus()
    onFocused()
  }, [takesFocus, onFocused])

  const checks = linesOf(value.contains).length + linesOf(value.calls).length + Number(value.regex.trim() !== '')
  const readOnly = Boolean(useWhyNot()('build'))
  const bind = (field: CaseField) => ({
    readOnly,
    value: value[field],
    onChange: ({ target }: TextChange) => onEdit({ ...value, [field]: target.value }),
    ...(problem?.field === field && { 'aria-invalid': true, 'aria-describedby': problemId }),
  })
  return (
    <div className={cn(COLUMNS, 'items-start py-1')}>
      <span className="text-right text-muted text-xs/7 tabular-nums">{number}</span>
      <textarea
        ref={request}
        aria-label={`Request of case ${number}`}
        placeholder="What someone asks"
        rows={1}
        className={cn(CELL, 'field-sizing-content block max-h-17 resize-none py-0.75 focus:max-h-64 max-md:col-span-2')}
        {...bind('request')}
      />
      <input
        aria-label={`Expected route of case ${number}`}
        placeholder={checks > 0 ? 'Any route' : 'team > agent, or escalate'}
        list={routeList}
        spellCheck={false}
        autoComplete="off"
        className={cn(CELL, 'h-7 text-ellipsis font-mono text-xs max-md:col-start-2')}
        {...bind('expected')}
      />
      <div className="flex justify-end">
        <Button variant="ghost" className="px-1.5 text-xs" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          <ChevronRight aria-hidden className={cn('transition-transform', isOpen && 'rotate-90')} />
          <span className={cn(checks > 0 && 'text-ink')}>{checks > 0 ? formatCount(checks, 'check') : 'Checks'}</span>
        </Button>
        <IconButton icon={Trash2} needs="build" label={`Delete case ${number}`} onClick={() => onRemove(value)} />
      </div>
      {isOpen && (
        <div className="col-start-2 -col-end-1 grid gap-3 p-2 md:grid-cols-3">
          {CHECKS.map(({ field, label, help }) => (
            <Field key={field} label={label} help={help}>
              <Textarea
                spellCheck={false}
                rows={1}
                className="min-h-7 resize-none font-mono text-xs"
                {...bind(field)}
              />
            </Field>
          ))}
        </div>
      )}
      {problem && (
        <p
          id={problemId}
          className={cn(
            'wrap-anywhere col-start-2 -col-end-1 px-2 py-0.5 text-failed text-xs',
            problem.field === 'expected' && 'md:col-start-3',
          )}
        >
          {problem.message}
        </p>
      )}
    </div>
  )
}
