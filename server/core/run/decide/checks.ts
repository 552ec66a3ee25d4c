/** A result is accepted once it has passed its node's checks: those that code can make first, then those that cost. */
import { isJsonObject, parseJson } from '../../json'
import { compileSchema } from '../../json-schema'
import { whyNoMatch } from '../../pattern'
import type { Check } from '../../tree/tree'
import type { EventOf } from '../events'
import { required } from '../lookup'
import { enclose } from '../prompts/enclose'
import { attachmentsOf, describeBrief } from '../prompts/opening'
import { MAX_RESULT_LENGTH } from '../request-limits'
import type { Brief, Result } from '../state'
import { joinText, quote, sliceText, spell, type Text } from '../text'
import { isLeftOut } from './eval-case'
import { sendBack } from './revise'
import { fail } from './settle'
import type { Step } from './step'
import { checkByTool, type Verdict } from './tool-check'

/** In the order in which they are made, each only if all before it have passed. */
const COSTLY: readonly Check['kind'][] = ['tool', 'judge', 'agent']

type Giving = Pick<EventOf<'result.given'>, 'via' | 'reason' | 'to'> & ({ result: Text } | { from: Brief })

export function giveResult(step: Step, brief: Brief, giving: Giving): void {
  const from = 'from' in giving ? giving.from : undefined
  const text = 'from' in giving ? quote(required(from?.result, 'result to forward').given.seq, 'result') : giving.result
  const wantsJson = giving.via !== 'handoff' && brief.node.checks.some((check) => check.kind === 'schema')
  step.on(brief, { type: 'result.given', ...giving, from: from?.id, result: wantsJson ? unfence(step, text) : text })
}

export function checkResult(step: Step, brief: Brief, result: Result): void {
  if (result.text.length > MAX_RESULT_LENGTH) {
    fail(step, brief, 'Its result is over the limit of 10 MB.')
    return
  }
  // A handoff is not the node's result, and a person's word needs no check.
  const checks = ['handoff', 'person'].includes(result.given.via) ? [] : brief.node.checks
  const isMade = (index: number) => result.checks.some(({ check }) => check === index)

  for (const [index, check] of checks.entries()) {
    if (isMade(index)) continue
    if (step.state.start.rehearsal) {
      // A placeholder can be made to fit most schemas, and nothing else.
      const fits = check.kind === 'schema' && codeCheck(check, result.text) === undefined
      record(step, brief, index, fits ? 'passed' : 'not-evaluated')
    } else if (isLeftOut(step.state, brief.node, check)) record(step, brief, index, 'not-evaluated')
    else if (!COSTLY.includes(check.kind)) conclude(step, brief, index, codeCheck(check, result.text))
  }
  for (const [index, check] of COSTLY.flatMap((kind) =>
    [...checks.entries()].filter(([, each]) => each.kind === kind),
  )) {
    if (isMade(index) || result.checks.some(({ outcome }) => outcome === 'failed')) continue
    const verdict =
      check.kind === 'tool'
        ? checkByTool(step, brief, result, index, check)
        : examine(step, brief, result, index, check)
    if (!verdict) return
    if ('unmade' in verdict) {
      const reason = `Its ${check.kind} check gave no verdict: ${verdict.unmade}`
      record(step, brief, index, 'not-evaluated', reason)
      fail(step, brief, reason)
      return
    }
    conclude(step, brief, index, verdict.failure)
  }

  const failures = result.checks.filter(({ outcome }) => outcome === 'failed').map(({ detail }) => detail)
  if (failures.length > 0) sendBack(step, brief, { by: 'check', corrections: failures.join('\n') })
  else step.on(brief, { type: 'brief.settled', status: 'accepted' })
}

/** What is wrong with `text`, if anything. */
export function codeCheck(check: Check, text: string): string | undefined {
  switch (check.kind) {
    case 'schema': {
      const value = parseJson(text)
      if (value === undefined)
        return 'The result is not JSON. Reply with just the JSON that you were asked for, with no words around it.'
      const failures = compileSchema(check.schema)(value)
      return failures.length > 0 ? `The result does not fit its schema: ${failures.join('; ')}.` : undefined
    }
    case 'regex':
      return whyNoMatch(check.pattern, text)
    case 'contains':
      return text.normalize().includes(check.text.normalize())
        ? undefined
        : `The result must contain ${JSON.stringify(check.text)}.`
    default:
      throw new Error(`Code cannot make a ${check.kind} check.`)
  }
}

/** Asks a judge or a checker, or reads its verdict. */
function examine(step: Step, brief: Brief, result: Result, index: number, check: Check): Verdict {
  const examiner = brief.examiners.findLast(({ id, order }) => id > result.given.seq && order.check === index)
  if (!examiner) {
    issueExamination(step, brief, result, index, check)
    return undefined
  }
  const verdict = examiner.status === 'accepted' && parseJson(examiner.result?.text ?? '')
  if (!isJsonObject(verdict)) return { unmade: examiner.settlement?.reason ?? '' }
  const corrections = [verdict.corrections ?? []]
    .flat()
    .map((each) => (typeof each === 'string' ? each : JSON.stringify(each)))
    .join('\n')
  return { failure: verdict.pass ? undefined : corrections || `The ${check.kind} check did not pass it.` }
}

function issueExamination(step: Step, brief: Brief, result: Result, index: number, check: Check): void {
  const { events } = step.state
  const attachments = attachmentsOf(brief)
  const task = joinText(
    [
      'Examine this work, and give your verdict.',
      check.kind === 'judge' && enclose(events, 'rubric', check.rubric),
      enclose(events, 'what_was_asked', describeBrief(step.state, brief)),
      enclose(events, 'work', quote(result.given.seq, 'result')),
    ],
    '\n\n',
  )
  step.emit({
    type: 'brief.issued',
    node: check.kind === 'agent' ? check.agent : brief.node.name,
    parent: brief.id,
    name: check.kind === 'agent' ? 'check' : 'judge',
    task,
    attachments: attachments.length > 0 ? attachments : undefined,
    check: index,
  })
}

function conclude(step: Step, brief: Brief, check: number, failure: string | undefined): void {
  record(step, brief, check, failure === undefined ? 'passed' : 'failed', failure)
}

function record(
  step: Step,
  brief: Brief,
  check: number,
  outcome: EventOf<'result.checked'>['outcome'],
  detail?: string,
) {
  step.on(brief, { type: 'result.checked', check, outcome, detail })
}

/** Models put JSON in a code fence however they are asked. It counts, and is passed on without the fence. */
function unfence({ state }: Step, text: Text): Text {
  const spelt = spell(state.events, text)
  const opening = parseJson(spelt) === undefined && /```[\w-]*\s*/.exec(spelt)
  if (!opening) return text
  const from = opening.index + opening[0].length
  const json = spelt.slice(from, spelt.lastIndexOf('```')).trimEnd()
  return parseJson(json) === undefined ? text : sliceText(state.events, text, from, from + json.length)
}
