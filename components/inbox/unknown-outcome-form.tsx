import { ArgumentsView } from '../arguments/arguments-view'
import { Field } from '../ui/field'
import { PlainText } from '../ui/plain-text'
import { Textarea } from '../ui/textarea'
import { DecisionBar, DecisionButton, type FormProps } from './decision-bar'
import { ToolCall } from './tool-call'

export function UnknownOutcomeForm({
  escalation: { node, tool, args, reason },
  deciding,
}: FormProps<'unknown-outcome'>) {
  const { text } = deciding.draft
  return (
    <>
      <PlainText text={`${reason} The write may or may not have been made. Check, and say what you find.`} />
      <ToolCall title={tool}>
        <ArgumentsView args={args} />
      </ToolCall>
      <Field label="Its result, if it happened" help={`Optional. ${node} gets this as what the tool returned.`}>
        <Textarea
          data-key="r"
          disabled={Boolean(deciding.barred)}
          value={text ?? ''}
          onChange={(event) => deciding.change({ text: event.target.value || undefined })}
        />
      </Field>
      <DecisionBar deciding={deciding}>
        <DecisionButton deciding={deciding} decision={{ decision: 'answer', text }} variant="secondary">
          It happened
        </DecisionButton>
        <DecisionButton deciding={deciding} decision={{ decision: 'retry' }} variant="secondary">
          It did not: try again
        </DecisionButton>
      </DecisionBar>
    </>
  )
}
