import { isEmpty, type Member, type MemberSource, type Value } from '../value'
import { styleOf } from './file-style'
import { applySplices, columnOf, headingOf, linesOf, reindent, type Splice } from './lines'
import type { Printer } from './printer'
import { spliceCollection, spliceMember } from './splice-member'
import { writeBlockMember, writeFlowValue } from './write-value'

export interface Changes {
  before: Value
  after: Value
  discarded: Printer['discarded']
}

/** The text of `after`, made from `text`, which is that of `before`, by changing only what differs. */
export function printChanges(text: string, { before, after, discarded }: Changes, blockTexts: boolean): string {
  const printer = createPrinter(text, { before, discarded }, blockTexts)
  // What a deletion leaves behind depends on what is carried elsewhere, which the first pass finds out.
  spliceDocument(printer, before, after)
  const splices = spliceDocument(printer, before, after).map((splice) => ({
    ...splice,
    text: splice.text.replace(/\r?\n/g, printer.style.newline),
  }))
  return applySplices(text, splices, { from: 0, to: text.length })
}

export function createPrinter(
  text: string,
  { before, discarded }: Omit<Changes, 'after'>,
  blockTexts: boolean,
): Printer {
  const carried = new Set<MemberSource>()
  const printer: Printer = {
    text,
    style: styleOf(text, before),
    blockTexts,
    discarded,
    carried,
    update: (member) => spliceMember(printer, member),
    reuse(member, column) {
      if (member.lines !== undefined && column !== undefined && blockTexts) return reindent(member.lines, column)
      const reused = textAtNewPlace(printer, member, column)
      if (member.source && reused !== undefined) carried.add(member.source)
      return reused
    },
  }
  return printer
}

function spliceDocument(printer: Printer, before: Value, after: Value): Splice[] {
  const { text, style } = printer
  const within = spliceCollection(printer, before, after)
  if (within) return within
  if (style.json && before.source)
    return [{ from: before.source.start, to: before.source.end, text: writeFlowValue(printer, after, '') }]
  const members = after.kind === 'scalar' ? [] : after.members
  const lines = members.map((member) => `${writeBlockMember(printer, member, 0)}\n`).join('')
  if (!before.source || isEmpty(before))
    return [{ from: text.trim() === '' ? 0 : text.length, to: text.length, text: lines }]
  // The last key of the file has gone.
  const end = before.kind === 'scalar' ? undefined : before.members.at(-1)?.source
  return [
    { from: before.source.start, to: end && !end.inFlow ? linesOf(text, end).to : before.source.end, text: lines },
  ]
}

function textAtNewPlace(printer: Printer, member: Member, column: number | undefined): string | undefined {
  const { text } = printer
  const { source } = member
  if (!source || source.inFlow !== (column === undefined)) return undefined
  const splices = printer.update(member)
  if (column === undefined) return applySplices(text, splices, { from: source.start, to: source.end })
  const lines = linesOf(text, source)
  const heading = text.slice(headingOf(text, source), lines.from).trimStart()
  const oldColumn = columnOf(text, source.start)
  const own = applySplices(text, splices, { from: source.start, to: lines.to }).replace(/\r?\n$/, '')
  return reindent(heading ? heading + ' '.repeat(oldColumn) + own : own, column - oldColumn)
}
