/** When a brief that is pending may start, and how it does. */

import { modelsOf } from '../equipment'
import { isSettled, needsOf, usedBriefs } from '../lookup'
import { callsModel } from '../modes/rules-of'
import { attachmentsOf, writeCorrections, writeOpening } from '../prompts/opening'
import { remoteOf } from '../remote-agent'
import type { Brief, RunState } from '../state'
import { beginRemote } from './call-remote'
import { reopenRound } from './rounds'
import { fail, outdateSubtasks } from './settle'
import type { Step } from './step'

export function releaseSubtasks(step: Step, parent: Brief): void {
  const places = parent.node.kind === 'supervisor' ? parent.node.concurrency : 1
  if (parent.pending.size === 0 || parent.open.size >= places) return

  const wave = parent.unsettled.first?.rank
  const werePending = parent.pending.size
  for (const { item: brief } of parent.candidates) {
    if (parent.open.size >= places || brief.wave !== wave) break
    const needs = needsOf(step.state, brief)
    const missing = needs.find((needed) => isSettled(needed) && !isUsable(needed, brief))
    if (missing) skip(step, brief, `It needs "${missing.order.name}", which is ${missing.status}.`)
    else if (needs.every(isSettled)) begin(step, brief)
    else parent.candidates.delete(brief)
  }

  const nothingMoves = parent.open.size + parent.account.writesInDoubt === 0 && parent.pending.size === werePending
  if (!nothingMoves) return
  const oldest = [...parent.pending].reduce((a, b) => (a.id < b.id ? a : b))
  skip(step, oldest, 'It and another subtask were each waiting for the other.')
}

export function begin(step: Step, brief: Brief): void {
  const { state } = step
  const { node } = brief
  // A fresh context must be told how the write of the one before it came out.
  if (brief.account.writesInDoubt > 0) return
  if (state.down.has(node.name)) {
    fail(step, brief, `${node.name} has stopped. It is temporary, so it is not restarted.`)
    return
  }

  const changedAt = inputsChangedAt(state, brief)
  outdateSubtasks(step, brief, changedAt, 'What its supervisor was given has changed since.')
  const remote = remoteOf(node)
  if (remote) beginRemote(step, brief, remote)
  else if (!callsModel(node)) {
    const earlier = brief.attempts.at(-1)
    step.on(brief, { type: 'attempt.started' })
    if (earlier && changedAt < earlier.id) reopenRound(step, brief, earlier)
  } else if (brief.attempt?.model) step.on(brief, { type: 'attempt.resumed', text: writeCorrections(state, brief) })
  else {
    const models = modelsOf(state, node)
    // A fork's revision can have a shorter list.
    const model = models[brief.modelIndex] ?? models.at(-1) ?? ''
    const files = attachmentsOf(brief)
    const opening = writeOpening(state, brief, model)
    step.on(brief, { type: 'attempt.started', model, opening, files: files.length > 0 ? files : undefined })
  }
}

/** A rewrite may use the review of the draft that it replaces, though it is what made that review stale. */
function isUsable(used: Brief, user: Brief): boolean {
  return used.status === 'accepted' || (used.settlement?.outdatedBy === user.id && used.result !== undefined)
}

function inputsChangedAt(state: RunState, brief: Brief): number {
  return Math.max(0, ...usedBriefs(state, brief).map((used) => used.result?.given.seq ?? 0))
}

function skip(step: Step, brief: Brief, reason: string): void {
  step.on(brief, { type: 'brief.settled', status: 'skipped', reason })
}
