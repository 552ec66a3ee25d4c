import { formatCost, formatCount } from '@/server/core/format'
import type { Usage } from '@/server/core/run/usage'

export function describeUsage(usage: Usage): string {
  const { modelCalls, inputTokens, outputTokens, unpriced } = usage
  const cost = `${unpriced ? 'cost ' : ''}${formatCost(usage)}`
  return `${formatCount(modelCalls, 'model call')}, ${formatCount(inputTokens + outputTokens, 'token')}, ${cost}`
}
