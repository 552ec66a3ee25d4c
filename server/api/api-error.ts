import { TRPCError } from '@trpc/server'
import { ZodError } from 'zod'
import { type Problem, TreeHasErrors } from '@/server/core/tree/problem'
import { type ErrorCode, TreelineError } from '@/server/core/treeline-error'
import { describeIssues } from './describe-issues'

export type ApiErrorCode = ErrorCode | 'unauthorized' | 'forbidden' | 'wrong-method' | 'throttled' | 'internal'

/** The one shape in which the API reports a failure. */
export interface ApiError {
  code: ApiErrorCode
  message: string
  problems?: Problem[]
}

const TRPC_CODES = {
  'bad-input': 'BAD_REQUEST',
  unauthorized: 'UNAUTHORIZED',
  forbidden: 'FORBIDDEN',
  'not-found': 'NOT_FOUND',
  'wrong-method': 'METHOD_NOT_SUPPORTED',
  conflict: 'CONFLICT',
  'too-large': 'PAYLOAD_TOO_LARGE',
  throttled: 'TOO_MANY_REQUESTS',
  internal: 'INTERNAL_SERVER_ERROR',
  unavailable: 'SERVICE_UNAVAILABLE',
} as const satisfies Record<ApiErrorCode, TRPCError['code']>

export function refusal(code: ApiErrorCode, message: string, cause?: unknown): TRPCError {
  return new TRPCError({ code: TRPC_CODES[code], message, cause })
}

/** Gives a failure that the caller can act on its own status. tRPC would report it as an internal error. */
export function withStatus(error: TRPCError): TRPCError {
  const { cause } = error
  return cause instanceof TreelineError ? refusal(cause.code, cause.message, cause) : error
}

export function describeError(error: TRPCError): ApiError {
  const { cause } = error
  const codes = Object.keys(TRPC_CODES) as ApiErrorCode[]
  const code = codes.find((candidate) => TRPC_CODES[candidate] === error.code) ?? 'bad-input'
  if (code === 'internal') return { code, message: 'Treeline met an unexpected error. The server’s log has the cause.' }
  if (cause instanceof ZodError) return { code, message: describeIssues(cause.issues) }
  return { code, message: error.message, ...(cause instanceof TreeHasErrors && { problems: cause.problems }) }
}
