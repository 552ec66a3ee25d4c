import { inspect } from 'node:util'
import { TreeHasErrors } from '@/server/core/tree/problem'
import { type ErrorCode, TreelineError } from '@/server/core/treeline-error'
import { note, printJson } from './terminal'

export const EXIT = { done: 0, failed: 1, badInput: 2, waiting: 3 } as const

const EXIT_FOR: Record<ErrorCode, number> = {
  'bad-input': EXIT.badInput,
  'not-found': EXIT.badInput,
  'too-large': EXIT.badInput,
  conflict: EXIT.failed,
  unavailable: EXIT.failed,
}

/** Says what went wrong, and returns the exit code. Only Treeline's own faults show a stack. */
export function reportFailure(error: unknown, json: boolean, about?: { file: string }): number {
  if (!(error instanceof TreelineError)) {
    note(inspect(error))
    if (json) printJson({ ...about, error: { code: 'internal', message: String(error) } })
    return EXIT.failed
  }
  const { code, message } = error
  const problems = error instanceof TreeHasErrors ? error.problems : undefined
  // A tree's problems have been listed already.
  note(problems ? 'The tree cannot run.' : message)
  if (json) printJson({ ...about, error: { code, message, problems } })
  return EXIT_FOR[code]
}
