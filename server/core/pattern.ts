import { LRUCache } from 'lru-cache'
import { RE2JS } from 're2js'
import { formatCount } from './format'
import { messageOf, TreelineError } from './treeline-error'

export interface Pattern {
  /** Whether the pattern matches anywhere in `text`. */
  test(text: string): boolean
  /** The most steps that it takes for one character. */
  size: number
}

const MAX_PATTERN_LENGTH = 10_000
const MAX_PATTERN_SIZE = 20_000
/** For one result: enough for an everyday pattern on 10 MB, and for any on 25 KB. */
export const MAX_MATCHING_STEPS = 500_000_000

const patterns = new LRUCache<string, Pattern>({ max: 200, memoMethod: (source) => compile(source) })

/** A regular expression that runs in time linear in its text. Throws `bad-input` with what is wrong in it. */
export function compilePattern(source: string): Pattern {
  return patterns.memo(source)
}

/** Why a result fails a `regex` check, if it does. Linear time can still be minutes, so the work is capped too. */
export function whyNoMatch(source: string, result: string): string | undefined {
  const { test, size } = compilePattern(source)
  const longest = Math.floor(MAX_MATCHING_STEPS / size)
  if (result.length > longest) {
    return `The result is too long to check against the pattern ${source}. Keep it under ${longest} characters.`
  }
  return test(result)
    ? undefined
    : `The result, of ${formatCount(result.length, 'character')}, must match the pattern ${source}`
}

function compile(source: string): Pattern {
  if (source.length > MAX_PATTERN_LENGTH) {
    throw new TreelineError('bad-input', `The pattern is over ${MAX_PATTERN_LENGTH} characters long. Split it up.`)
  }
  try {
    const [flags = ''] = /^\(\?[is]+\)/.exec(source) ?? []
    const conditions: { program: RE2JS; wanted: boolean }[] = []
    let size = 0
    for (const { body, wanted } of splitLookaheads(source.slice(flags.length))) {
      const program = RE2JS.compile(RE2JS.translateRegExp(flags + body), RE2JS.LOOKBEHINDS)
      size += program.programSize()
      if (size > MAX_PATTERN_SIZE) throw new Error('expression too large')
      conditions.push({ program, wanted })
    }
    return { size, test: (text) => conditions.every(({ program, wanted }) => program.test(text) === wanted) }
  } catch (cause) {
    throw new TreelineError('bad-input', explain(source, cause), { cause })
  }
}

/** An escape, a character class, or a character that groups. */
const STRUCTURE = /\\.|\[(?:\\.|[^\]\\])*\]?|[()|]/gs

/**
 * RE2 has no lookahead, but one that directly follows `^` is just a second pattern for the same text. That is
 * where schema generators put theirs, as for an email address, and how people write "must not contain".
 */
function splitLookaheads(source: string): { body: string; wanted: boolean }[] {
  const whole = [{ body: source, wanted: true }]
  if (!source.startsWith('^')) return whole
  const lookaheads = []
  let start = 1
  let depth = 0
  for (const { 0: token, index } of source.matchAll(STRUCTURE)) {
    if (token === '|' && depth === 0) return whole
    if (token === '(') depth++
    if (token === ')' && --depth === 0 && /^\(\?[=!]/.test(source.slice(start, start + 3))) {
      if (/[*+?{]/.test(source.charAt(index + 1))) return whole
      lookaheads.push({ body: `^(?:${source.slice(start + 3, index)})`, wanted: source[start + 2] === '=' })
      start = index + 1
    }
  }
  return [{ body: `^${source.slice(start)}`, wanted: true }, ...lookaheads]
}

const FIXES: [reason: RegExp, fix: string][] = [
  [/\(\?[=!]|\\[1-9k]/, 'Patterns have no backreferences, and lookaheads only directly after a leading ^.'],
  [/repeat count/, 'A count can be at most 1000, and counts inside one another multiply.'],
  [/too large|too deeply/, 'Use smaller counts, or split it into several checks.'],
  [/\\p\{/i, 'Name a script or category alone, as in \\p{Greek} or \\p{Lu}.'],
]

function explain(source: string, cause: unknown): string {
  const reason = messageOf(cause).replace('error parsing regexp: ', '')
  const fix =
    FIXES.find(([shape]) => shape.test(reason))?.[1] ?? 'To match one of ( ) [ ] * + ? \\ itself, put \\ before it.'
  return `The pattern ${source.slice(0, 80)} is not valid (${reason.slice(0, 120)}). ${fix}`
}
