import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { TreelineError } from '@/server/core/treeline-error'
import { isBusyStatus, readRetryAfter } from '../busy-server'
import type { ToolCallOptions } from './tool-source'

/** For the model to read, and perhaps to mend. */
export function failed(output: string): ToolOutcome {
  return { type: 'returned', output, isError: true }
}

/** It failed part of the way. Told so, a model would try again, which for a write only a person may decide. */
export function brokeOff(reason: string, { isWrite = true }: ToolCallOptions): ToolOutcome {
  return isWrite ? { type: 'lost', reason } : failed(reason)
}

/** A gateway answers so when it gives up on a server that may still be at work. */
export function leavesOutcomeOpen(httpStatus: number): boolean {
  return httpStatus >= 499 || httpStatus === 408
}

/** A server that has done a write may answer with where to look next. */
export function followsWorkDone(httpStatus: number): boolean {
  return httpStatus < 300 || httpStatus === 302 || httpStatus === 303
}

/** Whether it is certain that nothing was done. */
export function isRefusal(httpStatus: number): boolean {
  return !followsWorkDone(httpStatus) && !leavesOutcomeOpen(httpStatus)
}

/** An outcome's `retryAfter`, given a reply's status and its `retry-after` header. */
export function waitAskedBy(httpStatus: number, header: string | string[] | null | undefined): number | undefined {
  return isBusyStatus(httpStatus) ? (readRetryAfter(header) ?? 0) : undefined
}

export class ServerBusy extends TreelineError {
  constructor(
    server: string,
    readonly status: number,
    readonly retryAfter: number,
  ) {
    super('unavailable', `${server} is busy or away (HTTP ${status}).`)
  }
}

/** A run keeps the tools that it began with, and the connection may have changed since. */
export function noSuchTool(tool: string): ToolOutcome {
  return failed(`Nothing was done. There is no longer a tool ${tool}.`)
}

/** For an error from before anything was sent or started. */
export function notSent(error: unknown): ToolOutcome {
  if (error instanceof UnsafeArgument) return failed(`Nothing was done. ${error.message}`)
  if (error instanceof ServerBusy) return { type: 'unsent', reason: error.message, retryAfter: error.retryAfter }
  if (error instanceof TreelineError) return { type: 'unsent', reason: error.message }
  throw error
}

/** An argument that fits its schema, but would be more than data where it goes. */
export class UnsafeArgument extends Error {}
