import { TreelineError } from '@/server/core/treeline-error'

/** For `catch`: turns Prisma's report of a value that must be unique, and is not, into a conflict. */
export function refuseDuplicate(message: string) {
  return (error: unknown): never => {
    const isDuplicate = error instanceof Error && 'code' in error && error.code === 'P2002'
    throw isDuplicate ? new TreelineError('conflict', message) : error
  }
}
