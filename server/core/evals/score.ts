import { elapsed } from '../run/account'
import { codeCheck } from '../run/decide/checks'
import { UNATTENDED } from '../run/decide/eval-case'
import { REHEARSAL_MODEL } from '../run/equipment'
import { required, rootBrief } from '../run/lookup'
import type { Attempt, RunState } from '../run/state'
import { outputOf } from '../run/status'
import { excerpt } from '../run/text'
import { hasChecks, linesOf } from './case'
import type { CaseReport, PlannedCase } from './eval'
import { type Match, matches, routeOf, withoutSwarms } from './route'

const REQUEST_EXCERPT = 1000
const REASON_EXCERPT = 500

/** What came of a case, from its run, which has ended. */
export function score(state: RunState, planned: PlannedCase, match: Match): CaseReport {
  const { index, routingOnly } = required(state.start.evalCase, 'eval')
  const end = required(state.end, 'end')
  const { account } = rootBrief(state)
  const attempts = [...state.briefs.values()].flatMap((brief) => brief.attempts)
  const stoodIn = attempts.flatMap(({ model, calls }) => (model === REHEARSAL_MODEL ? calls : []))
  const usage = { ...account.usage, modelCalls: account.usage.modelCalls - stoodIn.length }
  const actual = routingOnly ? withoutSwarms(routeOf(state), state.nodes) : routeOf(state)
  const facts = {
    ...{ runId: state.start.runId, index, number: planned.number, request: excerpt(planned.request, REQUEST_EXCERPT) },
    ...{ expected: planned.route, actual, usage, time: elapsed(state, account, end.at) },
  }

  const disturbance = disturbanceOf(state, attempts)
  if (disturbance) return { ...facts, verdict: 'unscored', reason: excerpt(disturbance, REASON_EXCERPT) }

  // Where it would have gone next is unknown, so the route so far proves nothing.
  const wasCutShort = [...state.escalations.values()].some(({ escalation }) => escalation.kind === 'limit')
  const routeIsRight = planned.route && !wasCutShort && matches(planned.route, actual, match)
  const failures = routingOnly || !hasChecks(planned) ? undefined : failedChecks(state, planned)
  const answerIsRight = failures && failures.length === 0
  const reason = [end.reason?.slice(UNATTENDED.length + 1), ...(failures ?? [])].filter(Boolean).join(' ')
  return {
    ...{ ...facts, routeIsRight, answerIsRight },
    verdict: routeIsRight === false || answerIsRight === false ? 'missed' : 'correct',
    reason: excerpt(reason, REASON_EXCERPT) || undefined,
  }
}

/**
 * What, other than the tree, decided how the run went. Such a run is not scored even if it came out right: to keep
 * only the lucky ones would flatter the score.
 */
function disturbanceOf(state: RunState, attempts: readonly Attempt[]): string | undefined {
  for (const { calls } of attempts) {
    const last = calls.at(-1)?.end
    // Whether a call beats a time limit is up to its provider.
    if (last?.type === 'call.aborted') return last.reason
    const isOfItsOwnMaking = last?.type !== 'call.failed' || ['too-long', 'no-room'].includes(last.fault.kind)
    if (!isOfItsOwnMaking) return last.fault.message
  }
  for (const { sent, closed } of state.toolUses.values()) if (sent && closed?.note) return closed.note

  const wasDecided = [...state.escalations.values()].some(({ end }) => end?.type === 'escalation.decided')
  if (wasDecided || state.crashes.some(({ brief }) => brief === undefined)) return 'A person stepped in.'
  const reason = state.end?.reason
  if (reason === undefined) return undefined
  const wasTried = attempts.some(({ calls }) => calls.some(({ end }) => end?.type === 'call.replied'))
  return reason.startsWith(UNATTENDED) && wasTried ? undefined : reason
}

function failedChecks(state: RunState, { contains, regex, calls }: PlannedCase): string[] {
  const called = new Set([...state.toolUses.values()].map(({ tool }) => tool.ref))
  const uncalled = linesOf(calls).flatMap((ref) => (called.has(ref) ? [] : `${ref} was not called.`))
  const checks = [
    ...linesOf(contains).map((text) => ({ kind: 'contains' as const, text })),
    ...(regex.trim() ? [{ kind: 'regex' as const, pattern: regex }] : []),
  ]
  const answer = outputOf(state)
  // A run may call a tool and then rightly ask a person. One that failed has not done its job, whatever it called.
  const owesAnswer = checks.length > 0 || state.end?.status === 'failed'
  if (answer === undefined) return owesAnswer ? ['There was no answer.', ...uncalled] : uncalled
  return [...checks.flatMap((check) => codeCheck(check, answer) ?? []), ...uncalled]
}
