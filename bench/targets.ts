import type { Sample } from './measure'
import type { WorkloadName } from './workloads'

export interface Target {
  workload: WorkloadName
  figure: keyof Sample
  /** The most that Treeline may take, as a share of what LangGraph does. */
  must: number
  aim?: number
}

const cpu = (workloads: WorkloadName[], must: number, aim: number) =>
  workloads.map((workload): Target => ({ workload, figure: 'cpuPerHandoff', must, aim }))

export const TARGETS: Target[] = [
  ...cpu(['W1', 'W1x200', 'W2', 'W3'], 1 / 2, 1 / 3),
  ...cpu(['W4'], 1 / 3, 1 / 6),
  { workload: 'W4', figure: 'wallTime', must: 1 / 3, aim: 1 / 6 },
  ...cpu(['W1-streamed', 'W1-watched', 'W4-streamed', 'W4-watched'], 1 / 2, 1 / 4),
  { workload: 'W4-streamed', figure: 'wallTime', must: 1 / 2, aim: 1 / 4 },
  { workload: 'W4-watched', figure: 'wallTime', must: 1 / 2, aim: 1 / 4 },
  { workload: 'W1', figure: 'diskPerRun', must: 1 / 2, aim: 1 / 3 },
  { workload: 'W4', figure: 'diskPerRun', must: 1 / 2, aim: 1 / 3 },
  { workload: 'W4', figure: 'peakMemory', must: 3 / 4, aim: 1 / 2 },
  { workload: 'PLAN', figure: 'callsPerRun', must: 22 / 41 },
  { workload: 'PLAN', figure: 'wallTime', must: 0.55 },
  { workload: 'PLAN', figure: 'promptPerRun', must: 1 / 4 },
]
