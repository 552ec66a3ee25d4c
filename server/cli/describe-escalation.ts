import { headlineOf } from '@/server/core/inbox/headline'
import type { Escalation } from '@/server/core/run/escalation'
import type { Subtask } from '@/server/core/run/subtask'
import { indent, oneLine, plainJson } from './terminal'

/** All that a person needs to decide. Arguments and plans are never shortened: they are what gets approved. */
export function describeEscalation(escalation: Escalation): string {
  const { task, deadline } = escalation
  const details = [
    `Its task: ${oneLine(task)}`,
    ...matterOf(escalation),
    ...(deadline === undefined ? [] : [`Its deadline is ${new Date(deadline).toLocaleString()}.`]),
  ]
  return `${oneLine(headlineOf(escalation))}\n${indent(details.filter(Boolean).join('\n'), '  │ ')}`
}

function matterOf(escalation: Escalation): string[] {
  switch (escalation.kind) {
    case 'question':
      return [escalation.question]
    case 'failure':
    case 'limit':
      return [escalation.reason]
    case 'plan-approval':
      return [escalation.reason, ...escalation.subtasks.flatMap(describeSubtask)]
    case 'unknown-outcome':
      return [`${escalation.reason} Check whether this write was made:`, plainJson(escalation.args, 2)]
    case 'tool-approval': {
      const { reason, args, earlier } = escalation
      const before = earlier && `${earlier.node} has already called it with ${plainJson(earlier.args)}`
      return [reason, before ?? '', plainJson(args, 2)]
    }
  }
}

function describeSubtask({ to, task, ...details }: Subtask, index: number): string[] {
  const lines = Object.entries(details).flatMap(([key, value]) => {
    const text = oneLine([value].flat().join(', '))
    return text ? `   ${key}: ${text}` : []
  })
  return [`${index + 1}. ${to}: ${oneLine(task)}`, ...lines]
}
