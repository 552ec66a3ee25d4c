import type { inferRouterOutputs } from '@trpc/server'
import type { AppRouter } from '@/server/api/router'
import { confusionsOf } from '@/server/core/evals/confusion'
import type { CaseReport } from '@/server/core/evals/eval'
import { formatPercent } from '@/server/core/evals/statistics'
import { describeDifference, describeInterval, describeMiss } from '@/server/core/evals/wording'
import { formatCount } from '@/server/core/format'
import { excerpt } from '@/server/core/run/text'
import type { Usage } from '@/server/core/run/usage'

type Outputs = inferRouterOutputs<AppRouter>['evals']

const MOST_CASES = 20
const MOST_CONFUSIONS = 5

/** The details first, so that the score is what stays on screen. */
export function describeEval(summary: Outputs['get'], results: CaseReport[], comparison?: Outputs['compare']): string {
  const { correct, missed, skipped, usage, time, costLimit } = summary
  const scored = correct + missed
  const score = [
    `${correct} of ${formatCount(scored, 'case')} correct${describeAccuracy(summary)}`,
    skipped > 0 && `Left out: ${formatCount(skipped, 'case')} with nothing to score in this kind of eval.`,
    `${formatCount(usage.modelCalls, 'model call')}, ${dollars(usage)}${usage.unpriced ? ', so no cost limit held' : ` of $${costLimit}`}` +
      (scored > 0 ? `, ${seconds(time / scored)} a case` : ''),
  ]
  return [
    listCases('Missed', results, 'missed'),
    listCases('Not scored', results, 'unscored'),
    listConfusions(results),
    comparison && describeComparison(comparison),
    score.filter(Boolean).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}

function listCases(title: string, results: CaseReport[], verdict: CaseReport['verdict']): string {
  const cases = results.filter((result) => result.verdict === verdict)
  const oneLine = (text: string, length: number) => excerpt(text, length).replace(/\s+/g, ' ')
  const lines = cases
    .slice(0, MOST_CASES)
    .map(
      (each) =>
        `${each.number}. ${oneLine(each.request, 100)}\n    ${oneLine(describeMiss(each), 300)} (run ${each.runId})`,
    )
  if (cases.length > MOST_CASES) lines.push(`and ${cases.length - MOST_CASES} more, which --json lists`)
  return section(title, lines)
}

function listConfusions(results: CaseReport[]): string {
  const lines = confusionsOf(results)
    .flatMap(({ after, cells }) => cells.map((cell) => ({ ...cell, after })))
    .filter(({ expected, actual, count }) => expected !== actual && count > 1)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CONFUSIONS)
    .map(({ after, expected, actual, count }) => `${count} × ${actual} in place of ${[...after, expected].join(' > ')}`)
  return section('Most often confused', lines)
}

function describeComparison(comparison: Outputs['compare']): string {
  const { shared, own, other } = comparison
  const line = (name: string, side: typeof own) =>
    `${name}: ${side.correct} correct${describeAccuracy(side)}, ${dollars(side.usage)}, ${seconds(side.time / shared)} a case`
  const sides = shared > 0 ? [line('This eval', own), line('The other', other)] : []
  return section(`On the ${formatCount(shared, 'case')} that both evals scored`, [
    ...sides,
    describeDifference(comparison),
  ])
}

function describeAccuracy({ accuracy, interval }: Pick<Outputs['get'], 'accuracy' | 'interval'>): string {
  return accuracy === null || !interval
    ? ''
    : `: ${formatPercent(accuracy)} (95% interval ${describeInterval(interval)})`
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [title, ...lines].join('\n  ') : ''
}

const dollars = ({ cost, unpriced }: Usage) => (unpriced ? 'cost unknown' : `$${cost.toFixed(4)}`)
const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(2)} s`
