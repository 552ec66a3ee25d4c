import { LRUCache } from 'lru-cache'
import { TreelineError } from '@/server/core/treeline-error'

const QUIET_FOR = 60_000
const MAX_MESSAGE = 400
const MAX_CAUSES = 4

export interface Fault {
  type: string
  code?: string
  message: string
  stack?: string[]
  cause?: Fault
}

/** What may be logged of an error. Its other fields stay out: a driver puts the failed row there, a client its request. */
export function describeFault(error: unknown, depth = 0): Fault {
  if (!(error instanceof Error)) return { type: typeof error, message: 'Something that is not an error was thrown.' }
  const { name, message, stack = '', cause, code } = error as NodeJS.ErrnoException
  const isOurs = error instanceof TreelineError
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ +at ).*/gm) ?? undefined
  return {
    type: name,
    code: code === undefined ? undefined : String(code),
    message: (isOurs ? message : withoutQuotations(message)).slice(0, MAX_MESSAGE),
    stack: isOurs ? undefined : frames,
    cause: cause instanceof Error && depth < MAX_CAUSES ? describeFault(cause, depth + 1) : undefined,
  }
}

/** Libraries quote the input that they choke on. Prisma prints a whole query, and gives its reason on the last line. */
function withoutQuotations(message: string): string {
  const text = message.trim().replace(/["“].*["”]/s, '"…"')
  return text
    .slice(text.lastIndexOf('\n') + 1)
    .replace(/(?<=Received ).*/, '…')
    .replace(/(?<=:\/\/)\S+/g, '…')
}

/** Lets a fault through once a minute, and counts it meanwhile. */
export class Repeats {
  private readonly seen = new LRUCache<string, { loggedAt: number; repeats: number }>({ max: 500 })

  /** Undefined if it is to be left out; or else how many times it was, since it was last let through. */
  admit({ type, code, message, stack }: Fault, now: number): number | undefined {
    // Where it was thrown tells faults apart better than a message, which may have an id in it.
    const key = `${type} ${code} ${stack?.[0]} ${message.replace(/\w*\d\w*/g, '')}`
    const last = this.seen.get(key)
    if (last && now - last.loggedAt < QUIET_FOR) return void last.repeats++
    this.seen.set(key, { loggedAt: now, repeats: 0 })
    return last?.repeats ?? 0
  }
}
