/** What the page and the command line both say. */
import { formatCount } from '../format'
import type { Basis } from './compare'
import type { CaseReport } from './eval'
import { spellRoute } from './route'
import { formatPercent } from './statistics'

const SIGNIFICANT = 0.05

export function describeMiss({ expected, actual, routeIsRight, reason }: CaseReport): string {
  const route = routeIsRight === false && expected && `Expected ${spellRoute(expected)}, got ${spellRoute(actual)}.`
  return [route, reason].filter(Boolean).join(' ')
}

export function describeInterval({ low, high }: { low: number; high: number }): string {
  return `${formatPercent(low)} to ${formatPercent(high)}`
}

type Split = { basis: Basis; shared: number; wins: number; losses: number; pValue: number; sameMatch: boolean }

export function describeDifference({ basis, shared, wins, losses, pValue, sameMatch }: Split): string {
  const subject = { both: 'case', route: 'route', answer: 'answer' }[basis]
  if (shared === 0) return `They have no scored ${subject} in common.`
  if (!sameMatch) return 'They hold routes to different kinds of match, so neither is shown to be better.'
  if (wins + losses === 0) return `They got the same ${subject}s right.`
  const p = pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`
  const verdict =
    pValue < SIGNIFICANT
      ? `${wins > losses ? 'This eval' : 'The other eval'} is better`
      : 'The difference could be chance'
  return `${verdict} (${p}). This one got ${formatCount(wins, subject)} right that the other missed, and missed ${losses} that it got right.`
}
