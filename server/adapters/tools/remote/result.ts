import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import type { Thread } from '@/server/core/run/remote-agent'
import { MAX_RESULT_LENGTH } from '@/server/core/run/request-limits'
import { failed } from '../outcomes'

/** A model is told that a tool's output was cut. A result is passed on as it stands, so it is whole or it fails. */
export function asResult(output: string, thread?: Thread): ToolOutcome {
  if (output.trim() === '') return failed('It finished, and gave no text.')
  if (output.length > MAX_RESULT_LENGTH) return failed('Its result is over the limit of 10 MB.')
  return { type: 'returned', output, thread }
}
