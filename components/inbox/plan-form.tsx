import { Check, Pencil, Undo2 } from 'lucide-react'
import { Button } from '../ui/button'
import { PlainText } from '../ui/plain-text'
import { DecisionButton, type FormProps } from './decision-bar'
import { OrReject } from './reply'
import { SubtaskEditor, SubtaskList } from './subtasks'

export function PlanForm({ escalation, deciding }: FormProps<'plan-approval'>) {
  const edited = deciding.draft.subtasks
  const incomplete = edited?.findIndex(({ to, task }) => !to.trim() || !task.trim()) ?? -1
  return (
    <>
      {escalation.reason && <PlainText text={escalation.reason} />}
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
