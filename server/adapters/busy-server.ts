/** With these a server, or a gateway before it, says that the same request may work later. */
export function isBusyStatus(httpStatus: number | undefined): boolean {
  return [429, 502, 503, 504, 529].includes(httpStatus ?? 0)
}

/** The milliseconds that a `retry-after` header asks for, in seconds or as a date. */
export function readRetryAfter(header: string | string[] | null | undefined): number | undefined {
  const wait = [Number(String(header)) * 1000, Date.parse(String(header)) - Date.now()].find(Number.isFinite)
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait))
}
