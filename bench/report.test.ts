import { expect, test } from 'vitest'
import { report } from './report'

function outcome(contender, cpuPerHandoff: number[], failure?: string) {
  const rest = { wallTime: 100, promptPerRun: 1000, callsPerRun: 41, peakMemory: 1e6 }
  const diskPerRun = contender === 'treeline' ? 30_000 : 100_000
  const samples = cpuPerHandoff.map((cpuPerHandoff) => ({ ...rest, diskPerRun, cpuPerHandoff }))
  return { workload: 'W1', contender, samples, failure }
}

const rowsOf = (section: string) => section.replace(/ +/g, ' ').split('\n').slice(4)

test('a ratio is of medians, and is judged against its target', () => {
  const [targets] = report([outcome('treeline', [1, 60, 6]), outcome('langgraph', [10, 9, 50])])
  expect(rowsOf(targets)).toEqual([
    '| W1 | CPU per handoff | 6 ms | 10 ms | 0.600 | 0.500 | 0.333 | Missed by 20% |',
    '| W1 | Disk per run | 30 KB | 100 KB | 0.300 | 0.500 | 0.333 | Aim met |',
  ])
})

test('a contender that failed in any round has no figures, and gives no ratio', () => {
  const sections = report([outcome('treeline', [1]), outcome('langgraph', [10], 'It gave a wrong answer.')])
  expect(sections).toHaveLength(1)
  expect(rowsOf(sections[0])[1]).toBe('| | `langgraph` | Failed | | | | | | |')
})
