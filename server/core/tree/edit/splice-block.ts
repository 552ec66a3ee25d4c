import type { Member, MemberSource } from '../value'
import { columnOf, headingOf, isBlankLine, lineStart, linesOf, nextLine, type Splice } from './lines'
import { commentsToKeep, linesLeaving, type Printer } from './printer'
import { writeBlockMember } from './write-value'

/** Turns the members `before` of a block into `after`, by deleting and inserting whole lines. */
export function spliceBlock(
  printer: Printer,
  before: readonly [MemberSource, ...MemberSource[]],
  after: readonly Member[],
): Splice[] {
  const { text } = printer
  const column = columnOf(text, before[0].start)
  const leaving = new Set(before)
  const staying = after.filter(({ source, moved }) => source && !moved && leaving.delete(source))
  const splices = staying.flatMap(printer.update)
  const [firstStaying, lastStaying] = [staying[0]?.source, staying.at(-1)?.source]
  for (const source of leaving) {
    const place =
      source.start < (firstStaying?.start ?? 0)
        ? 'first'
        : source.start > (lastStaying?.start ?? 0)
          ? 'last'
          : 'between'
    splices.push(deleteMember(printer, source, place))
  }

  const stays = new Set(staying)
  let previous: MemberSource | undefined
  for (const member of after) {
    if (stays.has(member)) {
      previous = member.source
      continue
    }
    const lines = `${' '.repeat(column)}${writeBlockMember(printer, member, column)}\n`
    const gap = standsApart(text, previous ?? before[0], before) ? '\n' : ''
    const at = previous ? linesOf(text, previous).to : headingOf(text, before[0])
    splices.push({ from: at, to: at, text: previous ? gap + lines : lines + (firstStaying ? gap : '') })
  }
  return splices
}

/** Whether blank lines set `member` apart from the others, as they then should its new neighbour. */
function standsApart(text: string, member: MemberSource, all: readonly MemberSource[]): boolean {
  const follower = member === all[0] ? all[1] : member
  const isOneLine = nextLine(text, member.start) >= member.end
  return follower !== undefined && !isOneLine && isBlankLine(text, headingOf(text, follower) - 1)
}

function deleteMember(printer: Printer, source: MemberSource, place: 'first' | 'between' | 'last'): Splice {
  const { text, carried, discarded } = printer
  let { from, to } = linesLeaving(printer, source)
  const comments =
    carried.has(source) || discarded.has(source) ? [] : commentsToKeep(printer, source.original, { from, to })
  const indentation = ' '.repeat(columnOf(text, source.start))
  // The blank line that set it apart goes too.
  if (comments.length === 0 && place === 'first') {
    if (isBlankLine(text, to) && from === headingOf(text, source)) to = nextLine(text, to)
  } else if (comments.length === 0 && isBlankLine(text, from - 1) && (place === 'last' || isBlankLine(text, to))) {
    from = lineStart(text, from - 1)
  }
  return { from, to, text: comments.map((comment) => `${indentation}${comment.text}\n`).join('') }
}
