export interface Workload {
  /** How many children a supervisor has, level by level from the root. */
  team: number[]
  /** How many subtasks each supervisor hands out. */
  subtasks: number
  /** Whether it hands them out in one turn, or one a turn. */
  parallel: boolean
  /** Milliseconds that the model takes over each call. */
  latency: number
  /** All start at once. */
  runs: number
  /** Each subtask needs the result of the one before it, and says so with `uses`. */
  chained?: boolean
  /** Replies are streamed. A watcher follows each run's text, that of its workers too. */
  stream?: 'unwatched' | 'watched'
}

const PLAIN = { team: [5], parallel: false, latency: 0, runs: 1 }
const W1 = { ...PLAIN, subtasks: 20 }
const W4 = { ...PLAIN, subtasks: 5, latency: 100, runs: 200 }

export const WORKLOADS = {
  W1,
  W1x200: { ...PLAIN, subtasks: 200 },
  W2: { ...PLAIN, subtasks: 16, parallel: true, latency: 200 },
  W3: { ...PLAIN, team: [3, 3], subtasks: 3, parallel: true },
  W4,
  'W1-streamed': { ...W1, stream: 'unwatched' },
  'W1-watched': { ...W1, stream: 'watched' },
  'W4-streamed': { ...W4, stream: 'unwatched' },
  'W4-watched': { ...W4, stream: 'watched' },
  PLAN: { ...W1, latency: 200, chained: true },
} satisfies Record<string, Workload>

export type WorkloadName = keyof typeof WORKLOADS

/** What one run takes, whoever runs it. */
export function workOf({ team, subtasks, parallel }: Workload): { handoffs: number; modelCalls: number } {
  const turns = (parallel ? 1 : subtasks) + 1
  return team.reduce(
    (below) => ({ handoffs: subtasks * (1 + below.handoffs), modelCalls: turns + subtasks * below.modelCalls }),
    { handoffs: 0, modelCalls: 1 },
  )
}

/** A node of the tree that every contender builds in its own way. */
export interface Member {
  name: string
  description: string
  instructions: string
  children: Member[]
}

export function buildTeam([size = 0, ...below]: number[], name = 'root'): Member {
  return {
    name,
    description: `Hands a subtask to ${name}.`,
    instructions: `You are ${name}. ${size > 0 ? 'Delegate to your team, then summarise.' : 'Do the task.'}`,
    children: Array.from({ length: size }, (_, index) => buildTeam(below, `${name}_${index}`)),
  }
}
