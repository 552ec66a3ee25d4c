export type ErrorCode = 'bad-input' | 'not-found' | 'conflict' | 'too-large' | 'unavailable'

/** A failure that a user can act on. Its message names the cause and, where there is one, the fix. */
export class TreelineError extends Error {
  override readonly name = 'TreelineError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** Throws for bad input. As a call, it can stand where a value is wanted. */
export function refuse(message: string): never {
  throw new TreelineError('bad-input', message)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
