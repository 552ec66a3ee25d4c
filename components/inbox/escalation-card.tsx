'use client'

import type { ReactNode } from 'react'
import type { EscalationKind } from '@/server/core/run/escalation'
import { CardFrame, type CardProps } from './card-frame'
import type { FormProps } from './decision-bar'
import { FailureForm } from './failure-form'
import { LimitForm } from './limit-form'
import { PlanForm } from './plan-form'
import { QuestionForm } from './question-form'
import { TooLate } from './too-late'
import { ToolApprovalForm } from './tool-approval-form'
import { UnknownOutcomeForm } from './unknown-outcome-form'
import { useDecision } from './use-decision'

const FORMS: { [Kind in EscalationKind]: (props: FormProps<Kind>) => ReactNode } = {
  question: QuestionForm,
  failure: FailureForm,
  limit: LimitForm,
  'plan-approval': PlanForm,
  'tool-approval': ToolApprovalForm,
  'unknown-outcome': UnknownOutcomeForm,
}

/** An open escalation, with all that a person needs to decide it in place. */
export function EscalationCard(props: CardProps & { isRehearsal: boolean }) {
  // Nothing of one decision may carry over to the next escalation shown in the same place.
  return <Card key={props.escalation.id} {...props} />
}

function Card({ isRehearsal, ...props }: CardProps & { isRehearsal: boolean }) {
  const { escalation } = props
  const deciding = useDecision(escalation, isRehearsal)
  const { closing, draft } = deciding
  const Form = FORMS[escalation.kind] as (props: FormProps<EscalationKind>) => ReactNode
  return (
    <CardFrame {...props} isClosed={Boolean(closing)}>
      {closing ? <TooLate {...{ escalation, closing, draft }} /> : <Form escalation={escalation} deciding={deciding} />}
    </CardFrame>
  )
}
