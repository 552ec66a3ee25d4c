/** The messages that give a node its brief. A plain brief is its task and nothing else. */

import { attemptOf, historyOf, lineage, peersOf, usedBriefs } from '../lookup'
import type { Brief, RunState } from '../state'
import { joinText, quote, type Text } from '../text'
import { describeReplacedWork } from './earlier-work'
import { enclose } from './enclose'
import { report, roomFor } from './report'
import { demands, isShared } from './write-prompt'

/** It says nothing to "you": those who share the task, and those who check its result, read it too. */
const BACKGROUND =
  'The brief behind the task above, for its facts. Only that task is asked, and it wins where they differ.'
const HANDED_OFF = 'The original brief. A peer handed it to you with the words above, and only your reply is passed on.'
const FOLLOWING_UP = 'To hand over an earlier answer, put "brief" in `uses`.'

/** For a fresh context. */
export function writeOpening(state: RunState, brief: Brief, model: string): Text {
  return paragraphs([
    describeBrief(state, brief),
    describeContext(state, brief),
    !brief.parent && !!state.start.conversation && delegates(brief) && FOLLOWING_UP,
    describeKeptResults(state, brief, model),
    describeReplacedWork(state, brief),
  ])
}

/** A remote agent has no system prompt of ours, so this also says what that would. */
export function writeRemoteBrief(state: RunState, brief: Brief): Text {
  const instructions = brief.node.instructions.trim()
  return paragraphs([
    describeBrief(state, brief),
    describeContext(state, brief),
    instructions !== '' && enclose(state.events, 'instructions', instructions),
    ...demands(brief),
  ])
}

/** For the same context, after its result was sent back. */
export function writeCorrections(state: RunState, brief: Brief): Text {
  const { briefedAt } = attemptOf(brief)
  const changed = usedBriefs(state, brief).filter((used) => (used.result?.given.seq ?? 0) > briefedAt)
  return paragraphs([
    'Your result was sent back.',
    ...describeCorrections(state, brief, briefedAt),
    changed.length > 0 && 'What you were given has changed since. Use these in place of the earlier versions:',
    ...changed.map((used) => handOver(state, used)),
    brief.writes.length > 0 &&
      'What was done with tools still stands: do not do it again. Use them only for what is left to do.',
    'Give the whole result again, corrected: it replaces the earlier one.',
  ])
}

/**
 * A brief with all that belongs to it. `taskAt` is the event whose task takes the place of its own. As background it
 * goes without the form of its result, which a model would take to be asked of itself.
 */
export function describeBrief(
  state: RunState,
  brief: Brief,
  view: { taskAt?: number; isBackground?: boolean } = {},
): Text {
  const { events, start } = state
  const { id, order, parent } = brief
  const { taskAt = brief.rewrittenAt ?? id, isBackground } = view
  const passedOn = order.supervisorBrief === 'passed-on'
  const above =
    parent &&
    order.supervisorBrief &&
    describeBrief(state, parent, passedOn ? { taskAt, isBackground } : { isBackground: !isHandedOff(brief) })
  const note = isHandedOff(brief) ? HANDED_OFF : BACKGROUND
  const sentBack = brief.corrections.at(-1)
  const refused = brief.results.findLast((result) => result.given.seq < (sentBack?.seq ?? 0))
  return paragraphs([
    !parent && !!start.conversation && enclose(events, 'earlier_conversation', quote(start.seq, 'conversation')),
    passedOn ? above : quote(taskAt, 'task'),
    !!brief.inputs && enclose(events, 'inputs', quote(brief.rewrittenAt ?? id, 'inputs')),
    !!order.constraints && enclose(events, 'constraints', quote(id, 'constraints')),
    !!order.expect && !isBackground && enclose(events, 'expected_output', quote(id, 'expect')),
    !passedOn && above && enclose(events, 'background', above, { note }),
    ...usedBriefs(state, brief).map((used) => handOver(state, used)),
    refused && enclose(events, 'earlier_result', quote(refused.given.seq, 'result'), { note: 'It was sent back.' }),
    ...describeCorrections(state, brief, 0),
    !!brief.note && enclose(events, 'note_from_a_person', brief.note),
  ])
}

/** The names of the attachments that it gets. */
export function attachmentsOf(brief: Brief): string[] {
  const above = brief.parent && brief.order.supervisorBrief ? attachmentsOf(brief.parent) : []
  return [...new Set([...(brief.order.attachments ?? []), ...above])]
}

function delegates({ node }: Brief): boolean {
  return node.kind === 'supervisor' && node.mode !== 'route'
}

function isHandedOff(brief: Brief): boolean {
  return peersOf(brief).length > 0
}

function describeCorrections(state: RunState, brief: Brief, since: number): Text[] {
  return brief.corrections
    .filter(({ seq }) => seq > since)
    .map(({ seq }) => enclose(state.events, 'corrections', quote(seq, 'corrections')))
}

function handOver(state: RunState, { result, order }: Brief): Text | undefined {
  return result && enclose(state.events, 'input', quote(result.given.seq, 'result'), { id: order.name })
}

function describeContext(state: RunState, brief: Brief): Text {
  const { node } = brief
  const hasRequest = lineage(brief).every((each) => !each.parent || each.order.supervisorBrief)
  const files = attachmentsOf(brief).map((name) => JSON.stringify(name))
  return paragraphs([
    describeAuthor(brief),
    node.context !== 'brief' &&
      !hasRequest &&
      enclose(state.events, 'original_request', quote(state.start.seq, 'request'), { note: 'For background only.' }),
    ...historyOf(state, brief).map((each) => handOver(state, each)),
    files.length > 0 && `Attachments: ${files.join(', ')}`,
  ])
}

/** An examiner sees the whole of a shared brief, and would fail the work for what it leaves to the others. */
function describeAuthor({ role, parent: work }: Brief): string | false {
  if (role === 'work' || !work || !isShared(work)) return false
  const { name, description } = work.node
  return `Several agents share what was asked. Judge only the part of "${name}". ${description}`.trim()
}

function describeKeptResults(state: RunState, brief: Brief, model: string): Text | false {
  if (!delegates(brief)) return false
  const accepted = brief.children.filter((child) => child.status === 'accepted')
  const kept = [...new Map(accepted.map((child) => [child.order.name, child])).values()]
  return (
    kept.length > 0 &&
    paragraphs([
      'You began this brief before and were restarted. These results were kept: use them by their ids, and ' +
        'delegate only what is still missing.',
      report(state, kept, roomFor(state, brief, model, kept.length)),
    ])
  )
}

function paragraphs(parts: readonly (Text | string | false | undefined)[]): Text {
  return joinText(parts, '\n\n')
}
