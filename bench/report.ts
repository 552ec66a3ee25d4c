import type { ContenderName } from './contenders'
import type { Sample } from './measure'
import { mediansOf } from './median'
import { table } from './table'
import { TARGETS, type Target } from './targets'
import { kilobytes, megabytes, milliseconds, seconds, whole } from './units'
import type { WorkloadName } from './workloads'

/** What a contender made of a workload. One sample that fails leaves it with no figures. */
export interface Outcome {
  workload: WorkloadName
  contender: ContenderName
  samples: Sample[]
  failure?: string
}

const FIGURES: Record<keyof Sample, { title: string; show(value: number): string }> = {
  cpuPerHandoff: { title: 'CPU per handoff', show: milliseconds },
  wallTime: { title: 'Wall time', show: seconds },
  diskPerRun: { title: 'Disk per run', show: (size) => (size !== 0 ? kilobytes(size) : '') },
  peakMemory: { title: 'Peak memory', show: megabytes },
  promptPerRun: { title: 'Prompts per run', show: kilobytes },
  callsPerRun: { title: 'Calls per run', show: whole },
}
const COLUMNS = Object.entries(FIGURES) as [keyof Sample, (typeof FIGURES)[keyof Sample]][]

/** Markdown sections. One that would be empty is left out. */
export function report(outcomes: Outcome[]): string[] {
  const isPlan = ({ workload }: Target) => workload === 'PLAN'
  const likeForLike = TARGETS.filter((target) => !isPlan(target))
  return [
    ...againstTargets('The same model calls', likeForLike, outcomes),
    ...againstTargets('One plan, against a step at a time', TARGETS.filter(isPlan), outcomes),
    ...everyFigure(outcomes),
  ]
}

export function describe(sample: Sample): string {
  return COLUMNS.flatMap(([figure, { show }]) => show(sample[figure]) || []).join(', ')
}

function againstTargets(title: string, targets: Target[], outcomes: Outcome[]): string[] {
  const rows = targets.flatMap(({ workload, figure, must, aim }) => {
    const [ours, theirs] = (['treeline', 'langgraph'] as const).map((contender) => {
      const outcome = outcomes.find((each) => each.workload === workload && each.contender === contender)
      return outcome && !outcome.failure ? mediansOf(outcome.samples)[figure] : undefined
    })
    if (ours === undefined || theirs === undefined) return []
    const { title, show } = FIGURES[figure]
    const ratio = ours / theirs
    const shares = [ratio, must, aim].map((share) => share?.toFixed(3) ?? '')
    return [[workload, title, show(ours), show(theirs), ...shares, verdict(ratio, must, aim)]]
  })
  const titles = ['Workload', 'Figure', 'Treeline', 'LangGraph', 'Ratio', 'Must reach', 'Aim', 'Result']
  return rows.length > 0 ? [`### ${title}\n\n${table(titles, rows)}`] : []
}

export function verdict(value: number, must: number, aim = Number.NEGATIVE_INFINITY): string {
  if (value > must) return must > 0 ? `Missed by ${Math.ceil((value / must - 1) * 100)}%` : 'Missed'
  return value <= aim ? 'Aim met' : 'Met'
}

function everyFigure(outcomes: Outcome[]): string[] {
  const rows = outcomes.map(({ workload, contender, samples, failure }, index) => {
    const names = [outcomes[index - 1]?.workload === workload ? '' : workload, `\`${contender}\``]
    if (failure) return [...names, 'Failed']
    const medians = mediansOf(samples)
    const cpu = samples.map(({ cpuPerHandoff }) => cpuPerHandoff)
    const range = `${milliseconds(Math.min(...cpu))} to ${milliseconds(Math.max(...cpu))}`
    return [...names, ...COLUMNS.map(([figure, { show }]) => show(medians[figure])), range]
  })
  const titles = ['Workload', 'Contender', ...COLUMNS.map(([, { title }]) => title), 'Range of CPU']
  return rows.length > 0 ? [`### Every contender\n\n${table(titles, rows)}`] : []
}
