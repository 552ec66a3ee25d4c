import type { Member, MemberSource, Value } from '../value'
import type { Discarded } from './draft'
import { headingOf, linesOf, nextLine, type Span, type Splice } from './lines'
import type { Writer } from './write-value'

/** What all the parts of one printing of a changed document share. */
export interface Printer extends Writer {
  /** The file before the edit. */
  text: string
  discarded: ReadonlyMap<MemberSource, Discarded>
  /** Members whose text, comments and all, is written at another place. */
  carried: ReadonlySet<MemberSource>
  /** The splices that bring a member up to date where it stands. */
  update(member: Member): Splice[]
}

export interface Comment {
  at: number
  text: string
}

/** The comments in `span`, which holds `member` and is about to be deleted, that must not be lost with it. */
export function commentsToKeep(printer: Printer, member: Member, span: Span): Comment[] {
  const comments: Comment[] = []
  let from = span.from
  for (const skipped of [...spansWithoutComments(printer, member), { from: span.to, to: span.to }]) {
    const gap = printer.text.slice(from, Math.max(from, Math.min(skipped.from, span.to)))
    for (const match of gap.matchAll(/#[^\r\n]*/g)) comments.push({ at: from + match.index, text: match[0] })
    from = Math.max(from, skipped.to)
  }
  return comments
}

function spansWithoutComments(printer: Printer, { key, value }: Member): Span[] {
  return (key ? [key, value] : [value]).flatMap((part) => spansInValue(printer, part))
}

function spansInValue(printer: Printer, value: Value): Span[] {
  const { text, carried, discarded } = printer
  if (!value.source) return []
  const { start, end, style } = value.source
  if (value.kind === 'scalar' || value.aliasOf)
    return [{ from: style === 'block-text' ? nextLine(text, start) : start, to: end }]
  return value.members.flatMap((member) => {
    const { source } = member
    if (!source || !(carried.has(source) || discarded.has(source))) return spansWithoutComments(printer, member)
    if (source.inFlow) return [{ from: source.start, to: source.end }]
    return [linesLeaving(printer, source)]
  })
}

/** The lines that go when a member leaves its block. */
export function linesLeaving({ text, carried, discarded }: Printer, source: MemberSource): Span {
  const lines = linesOf(text, source)
  const takesHeading = carried.has(source) || discarded.get(source) === 'with-heading'
  return takesHeading ? { ...lines, from: headingOf(text, source) } : lines
}
