/** The one loop, for agents and supervisors, live and resumed: look at each brief that may be able to move, and move it. */

import { isOutdatedByFork } from '../fork/kept-context'
import { attemptOf, openEscalationOf } from '../lookup'
import type { Move } from '../modes/mode'
import { rulesOf } from '../modes/rules-of'
import { remoteOf } from '../remote-agent'
import type { Brief, RunState } from '../state'
import { quote } from '../text'
import { reportAwaited, reportNews } from '../turn/report-back'
import { begin, releaseSubtasks } from './begin'
import { callModel } from './call-model'
import { callRemote } from './call-remote'
import { checkResult, giveResult } from './checks'
import { endIfUnattended } from './eval-case'
import { whoMayFit } from './limits'
import { whoseTurn } from './places'
import { proposePlan } from './plans'
import { roundOf } from './rounds'
import { endRun, fail, reset } from './settle'
import type { Step } from './step'

export function advance(step: Step): void {
  const { state } = step
  // A set's iterator also visits what is added to it on the way.
  for (const brief of state.agenda) {
    // Those that have waited for a place come first.
    for (const queued of whoseTurn(state)) advanceBrief(step, queued)
    state.agenda.delete(brief)
    advanceBrief(step, brief)
    for (const waiting of whoMayFit(state)) advanceBrief(step, waiting)
  }
  endIfUnattended(step)
}

function advanceBrief(step: Step, brief: Brief): void {
  if (step.state.end) return
  if (brief.status === 'open') advanceOpen(step, brief)
  else if (!brief.parent) advanceRoot(step, brief)
}

/** The run itself does for the first brief what a supervisor does for the others. */
function advanceRoot(step: Step, root: Brief): void {
  if (root.status === 'pending') begin(step, root)
  else if (root.status === 'accepted' && root.result) {
    endRun(step, { status: 'succeeded', output: quote(root.result.given.seq, 'result') })
  } else if (!openEscalationOf(root, 'failure')) {
    step.escalate(root, { kind: 'failure', reason: root.settlement?.reason ?? '' })
  }
}

function advanceOpen(step: Step, brief: Brief): void {
  releaseSubtasks(step, brief)
  if (brief.pending.size + brief.open.size + brief.account.writesInDoubt > 0) return
  if (brief.result) {
    checkResult(step, brief, brief.result)
    return
  }

  if (openEscalationOf(brief, 'plan-approval')) return
  const attempt = attemptOf(brief)
  reportAwaited(step, brief)
  if (attempt.call || attempt.turn || attempt.heldBy || attempt.postponedUntil !== undefined) return

  const move = nextMove(step.state, brief)
  const remote = remoteOf(brief.node)
  if (move) makeMove(step, brief, move)
  else if (remote) callRemote(step, brief, remote)
  else if (isOutdatedByFork(step.state, brief)) {
    reset(step, brief, 'fork', `${brief.node.name} has other instructions, tools or models now.`)
  } else {
    reportNews(step, brief)
    callModel(step, brief)
  }
}

function nextMove(state: RunState, brief: Brief): Move | undefined {
  const { node } = brief
  if (node.kind !== 'supervisor') return undefined
  return rulesOf(node)?.next?.(node, brief, roundOf(brief, attemptOf(brief)), state.nodes)
}

function makeMove(step: Step, brief: Brief, move: Move): void {
  switch (move.type) {
    case 'plan':
      proposePlan(step, brief, [move])
      return
    case 'forward':
      giveResult(step, brief, { via: 'forward', from: move.from })
      return
    case 'join':
      giveResult(step, brief, { via: 'join', result: move.result })
      return
    case 'fail':
      fail(step, brief, move.reason)
  }
}
