import { getSystemErrorMap } from 'node:util'

/** The system's own words for a failure, such as "permission denied", without the call and path that Node adds. */
export function systemReason(error: unknown): string {
  const { code, errno = 0, message }: NodeJS.ErrnoException = error instanceof Error ? error : new Error(String(error))
  // The system calls this an illegal operation.
  if (code === 'EISDIR') return 'it is a folder'
  return getSystemErrorMap().get(errno)?.[1] ?? message
}
