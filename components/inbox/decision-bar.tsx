'use client'

import { OctagonX } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Decision, Escalation, EscalationKind } from '@/server/core/run/escalation'
import { Button, type ButtonProps } from '../ui/button'
import { ConfirmDialog } from '../ui/confirm-dialog'
import { Notice } from '../ui/notice'
import type { Deciding } from './use-decision'

/** What the form for one kind of escalation is given. */
export interface FormProps<Kind extends EscalationKind> {
  escalation: Escalation & { kind: Kind }
  deciding: Deciding
}

/** Ends every form: why the last try was refused, the form's own buttons, and the way out that all kinds share. */
export function DecisionBar({ deciding, children }: { deciding: Deciding; children?: ReactNode }) {
  const [aborting, setAborting] = useState(false)
  if (deciding.barred) return <Notice>{deciding.barred}</Notice>
  return (
    <>
      {deciding.refusal && <Notice tone="failed">{deciding.refusal}</Notice>}
      <div className="flex flex-wrap items-center gap-2 pointer-coarse:*:h-9">
        {children}
        <Button
          variant="ghost"
          icon={OctagonX}
          tooltip="Stop the whole run"
          busy={deciding.sent === 'abort'}
          className="ml-auto"
          onClick={() => setAborting(true)}
        >
          Abort run…
        </Button>
      </div>
      {aborting && (
        <ConfirmDialog
          title="Abort the whole run?"
          description="Every branch stops and the run fails. Its record stays, and writes already made are not undone."
          action="Abort run"
          onClose={() => setAborting(false)}
          onConfirm={() => {
            setAborting(false)
            deciding.decide({ decision: 'abort' })
          }}
        />
      )}
    </>
  )
}

export function DecisionButton({
  deciding,
  decision,
  ...props
}: ButtonProps & { deciding: Deciding; decision: Decision }) {
  return (
    <Button
      variant="primary"
      busy={deciding.sent === decision.decision}
      // The second half of a double click would land on the card that has moved up into this one's place.
      onClick={(event) => event.detail > 1 || deciding.decide(decision)}
      {...props}
    />
  )
}
