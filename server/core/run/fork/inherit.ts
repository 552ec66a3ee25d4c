/** A fork can undo the original's thinking, but not what it did to the world or what people told it. */
import type { Step } from '../decide/step'
import { rootBrief } from '../lookup'
import { describeAnswer } from '../prompts/earlier-work'
import type { RunState, Write } from '../state'

/** Records what the original did that its first `kept` events do not show. */
export function inherit(step: Step, original: RunState, kept: number): void {
  const { restoredAt } = original
  if (restoredAt !== undefined) step.emit({ type: 'run.restored', restoredAt })
  const { writes, answers } = rootBrief(original)
  for (const write of [...original.inherited.writes.values(), ...writes]) {
    const { node, tool, proposed, args, status, returned, closed } = write
    if (status === 'requested' || status === 'withdrawn' || status === 'repeated' || isShown(write, kept)) continue
    step.emit({
      type: 'write.inherited',
      ...{ node, tool: tool.ref, name: tool.name, status, args: proposed },
      edited: args === proposed ? undefined : args,
      ...{ output: returned?.output, isError: returned?.isError, thread: returned?.thread, note: closed?.note },
    })
  }
  for (const { seq, node, text } of original.inherited.answers) {
    if (seq > kept) step.emit({ type: 'answer.inherited', node, text })
  }
  for (const record of answers) {
    const isLater = (record.end?.seq ?? 0) > kept
    if (isLater) step.emit({ type: 'answer.inherited', node: record.escalation.node, text: describeAnswer(record) })
  }
}

function isShown({ id, brief, returned, closed }: Write, kept: number): boolean {
  // One with no brief was itself inherited, in one event.
  const outcome = brief ? (returned ?? closed)?.seq : id
  return outcome !== undefined && outcome <= kept
}
