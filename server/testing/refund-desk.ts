import type { Script } from './model-server/script'
import { call, delegate, forward, HOLD, lastWords, speakerOf } from './stage/lines'

export const REFUNDS = `name: Refund desk
description: Refunds orders.
supervisors:
  lead:
    children: [clerk]
agents:
  clerk:
    tools: [till/refund]
`

export const tillAt = (url: string) => ({ till: { type: 'http', url, endpoints: { refund: { method: 'POST' } } } })

/**
 * For a request that begins with "Refund" the clerk makes a write that needs approval, for "Hold" its call stays open,
 * and otherwise it says back what it was told.
 */
export const refundsScript: Script = (request) => {
  const [said, isFirst] = [lastWords(request), request.messages.length === 1]
  if (speakerOf(request) === 'lead') return isFirst ? delegate({ to: 'clerk', task: said }) : forward('clerk')
  if (isFirst && said.startsWith('Refund')) return call('refund')
  return said.startsWith('Hold') ? HOLD : `Noted: ${said}`
}
