import { TreelineError } from './treeline-error'

export const MEGABYTE = 1024 * 1024

export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new TreelineError('too-large', `${what} is over the limit of ${limit / MEGABYTE} MB.`)
}
