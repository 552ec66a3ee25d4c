import { describeCost, formatTokens } from '@/server/core/format'
import type { Usage } from '@/server/core/run/usage'

/** Tokens and cost in a few words each. Nothing, if no token was used. */
export function describeUsage(usage: Usage): string[] {
  const { inputTokens, outputTokens, estimated } = usage
  if (inputTokens + outputTokens === 0) return []
  return [
    `${estimated ? '~' : ''}${formatTokens(inputTokens)} tokens in, ${formatTokens(outputTokens)} out`,
    describeCost(usage),
  ]
}
