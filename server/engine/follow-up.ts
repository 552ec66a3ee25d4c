import { checkSize } from '@/server/core/check-size'
import type { RunStart } from '@/server/core/run/events'
import { fold } from '@/server/core/run/fold/apply'
import { rootBrief } from '@/server/core/run/lookup'
import type { Attachment } from '@/server/core/run/model-call'
import { enclose } from '@/server/core/run/prompts/enclose'
import { describeWrite } from '@/server/core/run/prompts/report'
import { MAX_CONVERSATION_BYTES } from '@/server/core/run/request-limits'
import { outputOf } from '@/server/core/run/status'
import { joinText, spell } from '@/server/core/run/text'
import { TreelineError } from '@/server/core/treeline-error'
import { bytesOf } from './bytes-of'
import { refuseEvalCase } from './evals/eval-world'
import { type Journal, readRun } from './journal'

/** What a run takes over from the one that it continues: the conversation so far, its writes and attachments. */
export async function followUp(
  journal: Journal,
  runId: string,
  next: { rehearsal: boolean; attachments: Attachment[] },
): Promise<Pick<RunStart, 'continues' | 'conversation' | 'attachments' | 'earlierWrites'>> {
  const events = await readRun(journal, runId)
  const state = fold(events)
  const { start, end } = state
  refuseEvalCase(start, 'continued')
  if (!end) throw new TreelineError('conflict', 'That run has not ended yet, so it cannot be continued.')
  if (start.rehearsal && !next.rehearsal) {
    throw new TreelineError('bad-input', 'That run was a rehearsal, so only another rehearsal can continue it.')
  }

  const output = outputOf(state)
  const outcome =
    output === undefined ? enclose(events, 'no_answer', end.reason ?? '') : enclose(events, 'answer', output)
  const writes = [...state.inherited.writes.values(), ...rootBrief(state).writes].filter(({ closed }) => !closed)
  const done =
    writes.length > 0 && enclose(events, 'writes', writes.map((write) => `- ${describeWrite(write)}`).join('\n'))
  const earlierWrites = [
    ...(start.earlierWrites ?? []),
    ...writes.map(({ node, tool, args }) => ({ node, tool: tool.ref, args })),
  ]
  const parts = [start.conversation, enclose(events, 'request', start.request), done, outcome]
  const conversation = spell(events, joinText(parts, '\n'))
  const byName = new Map([...(start.attachments ?? []), ...next.attachments].map((file) => [file.name, file]))
  const attachments = [...byName.values()]
  checkSize('The conversation, with all its attachments,', bytesOf(conversation, attachments), MAX_CONVERSATION_BYTES)
  return {
    continues: runId,
    earlierWrites: earlierWrites.length > 0 ? earlierWrites : undefined,
    conversation,
    attachments: attachments.length > 0 ? attachments : undefined,
  }
}
