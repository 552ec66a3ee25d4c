import { Check, Pencil, Undo2 } from 'lucide-react'
import { formatCount } from '@/server/core/format'
import { Button } from '../ui/button'
import { PlainText } from '../ui/plain-text'
import { DecisionButton, type FormProps } from './decision-bar'
import { OrReject } from './reply'
import { firstIncomplete, isLongPlan, SubtaskEditor, SubtaskList } from './subtasks'

export function PlanForm({ escalation, deciding }: FormProps<'plan-approval'>) {
  const edited = deciding.draft.subtasks
  const plan = edited ?? escalation.subtasks
  const incomplete = firstIncomplete(edited ?? [])
  return (
    <>
      {escalation.reason && <PlainText text={escalation.reason} />}
      {isLongPlan(plan) && (
        <p className="text-muted">
          It has {formatCount(plan.length, 'subtask')}. An approval covers them all, also any that are not shown.
        </p>
      )}
      {edited ? (
        <SubtaskEditor subtasks={edited} onChange={(subtasks) => deciding.change({ subtasks })} />
      ) : (
        <SubtaskList subtasks={escalation.subtasks} />
      )}
      <OrReject node={escalation.node} deciding={deciding}>
        <DecisionButton
          deciding={deciding}
          decision={{ decision: 'approve', subtasks: edited }}
          icon={Check}
          data-key="a"
          disabledReason={incomplete >= 0 && `Subtask ${incomplete + 1} needs a child and a task.`}
        >
          {edited ? 'Approve as edited' : 'Approve'}
        </DecisionButton>
        {!escalation.carriedOver && (
          <Button
            icon={edited ? Undo2 : Pencil}
            data-key={edited ? undefined : 'e'}
            onClick={() => deciding.change({ subtasks: edited ? undefined : escalation.subtasks })}
          >
            {edited ? 'Discard edits' : 'Edit'}
          </Button>
        )}
      </OrReject>
    </>
  )
}
