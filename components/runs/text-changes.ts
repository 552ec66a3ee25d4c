import { type Change, diffLines, diffWordsWithSpace } from 'diff'
import { safeCut } from '@/server/core/run/text'

/** A diff takes time by the square of its edits. Past this many, words give way to lines, and lines to one replacement. */
const MOST_EDITS = 600
const CONTEXT = 80

export interface Piece {
  kind: 'same' | 'added' | 'removed' | 'folded'
  text: string
}

/** What changed from one text to another. The middle of a long stretch that did not is `folded`. */
export function changesBetween(before: string, after: string): Piece[] {
  const options = { maxEditLength: MOST_EDITS }
  const changes = diffWordsWithSpace(before, after, options) ?? diffLines(before, after, options)
  const pieces = changes ? joinNeighbours(changes) : replaceMiddle(before, after)
  return pieces.flatMap((piece, index) => (piece.kind === 'same' ? fold(piece, index, pieces.length) : piece))
}

/** One replacement, between the lines that both texts begin and end with. */
function replaceMiddle(before: string, after: string): Piece[] {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)]
  const shortest = Math.min(old.length, now.length)
  let [start, end] = [0, 0]
  while (start < shortest && old[start] === now[start]) start++
  while (start + end < shortest && old.at(-1 - end) === now.at(-1 - end)) end++
  const middle = (lines: string[]) => lines.slice(start, lines.length - end).join('')
  const same = (lines: string[]): Piece[] => (lines.length > 0 ? [{ kind: 'same', text: lines.join('') }] : [])
  return [...same(old.slice(0, start)), ...replacement(middle(old), middle(now)), ...same(old.slice(old.length - end))]
}

function replacement(removed: string, added: string): Piece[] {
  const pieces: Piece[] = [
    { kind: 'removed', text: removed },
    { kind: 'added', text: added },
  ]
  return pieces.filter(({ text }) => text !== '')
}

/** Changes with only a space between them read as one: the old phrase, then the new. */
function joinNeighbours(changes: readonly Change[]): Piece[] {
  const pieces: Piece[] = []
  let [removed, added] = ['', '']
  for (const [index, change] of changes.entries()) {
    const isBetween = change.value === ' ' && removed + added !== '' && index < changes.length - 1
    if (change.added || change.removed || isBetween) {
      if (!change.added) removed += change.value
      if (!change.removed) added += change.value
    } else {
      pieces.push(...replacement(removed, added), { kind: 'same', text: change.value })
      ;[removed, added] = ['', '']
    }
  }
  return [...pieces, ...replacement(removed, added)]
}

function fold({ text }: Piece, index: number, count: number): Piece[] {
  const from = index === 0 ? 0 : cutNear(text, CONTEXT)
  const to = index === count - 1 ? text.length : cutNear(text, Math.max(0, text.length - CONTEXT))
  if (to - from < CONTEXT) return [{ kind: 'same', text }]
  return [
    { kind: 'same', text: text.slice(0, from) },
    { kind: 'folded', text: text.slice(from, to) },
    { kind: 'same', text: text.slice(to) },
  ]
}

/** At the next space, if one comes soon. */
function cutNear(text: string, offset: number): number {
  return safeCut(text, offset + Math.max(0, text.slice(offset, offset + CONTEXT / 2).search(/\s/)))
}
