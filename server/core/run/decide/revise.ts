import { formatCount } from '../../format'
import type { EventOf } from '../events'
import type { Brief } from '../state'
import { climb, fail, outdateUsers } from './settle'
import type { Step } from './step'

/** Sends a result back: to the same context while it has revisions left, then to the next model, and then it fails. */
export function sendBack(
  step: Step,
  brief: Brief,
  revision: Pick<EventOf<'brief.revised'>, 'by' | 'corrections' | 'toolCall'>,
) {
  const { name, maxRevisions } = brief.node
  const isSpent = brief.revisions >= maxRevisions
  step.on(brief, { type: 'brief.revised', ...revision })
  outdateUsers(step, brief, `It used "${brief.order.name}", which was sent back since.`)
  if (!isSpent) return
  const reason = `${name} used up its ${formatCount(maxRevisions, 'revision')} (maxRevisions). Still wrong: ${revision.corrections}`
  if (!climb(step, brief, reason)) fail(step, brief, reason)
}
