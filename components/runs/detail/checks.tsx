'use client'

import { CircleCheck, CircleDashed, CircleX } from 'lucide-react'
import type { Brief, Result } from '@/server/core/run/state'
import type { Check } from '@/server/core/tree/tree'
import { checksOf } from '@/server/core/views/story'
import { cn } from '../../ui/cn'
import { Disclosure } from '../../ui/disclosure'
import { TextButton } from '../../ui/text-button'
import { useSelection } from '../use-selection'
import { LongText } from './long-text'
import { ToolExchange } from './steps/tool-entry'

const OUTCOMES = {
  passed: { icon: CircleCheck, label: 'Passed', look: 'text-succeeded' },
  failed: { icon: CircleX, label: 'Failed', look: 'text-failed' },
  'not-evaluated': { icon: CircleDashed, label: 'Not evaluated', look: 'text-muted' },
}

export function Checks({ brief, result }: { brief: Brief; result: Result }) {
  const { selectBrief } = useSelection()
  return (
    <ul className="flex flex-col gap-1">
      {checksOf(brief, result).map(({ id, check, outcome, detail, examiner, toolUse }) => {
        const { icon: Icon, label, look } = OUTCOMES[outcome]
        const subject = subjectOf(check)
        return (
          <li key={id}>
            <div className="flex items-center gap-1.5">
              <Icon aria-hidden className={look} />
              {examiner ? (
                <TextButton className="shrink-0" onClick={() => selectBrief(examiner.id)}>
                  {check.kind}
                </TextButton>
              ) : (
                <span className="font-medium">{check.kind}</span>
              )}
              <span title={subject} className="grow truncate text-muted text-xs">
                {subject}
              </span>
              <span className={cn('shrink-0 font-medium text-xs', look)}>{label}</span>
            </div>
            {detail && <LongText text={detail} className="pl-5 text-muted" />}
            {toolUse && (
              <Disclosure title="The tool call" className="pl-4">
                <div className="flex flex-col gap-1">
                  <ToolExchange use={toolUse} />
                </div>
              </Disclosure>
            )}
          </li>
        )
      })}
    </ul>
  )
}

function subjectOf(check: Check): string {
  switch (check.kind) {
    case 'schema':
      return JSON.stringify(check.schema)
    case 'regex':
      return check.pattern
    case 'contains':
      return `“${check.text}”`
    case 'tool':
      return check.use
    case 'judge':
      return check.rubric
    case 'agent':
      return check.agent
  }
}
