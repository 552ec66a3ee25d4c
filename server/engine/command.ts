import type { Input } from '@/server/core/run/decide/decide'
import { aliveNodes } from '@/server/core/run/status'
import type { ResidentRun } from './resident-run'

/** What a person can tell a run. */
export type Command = Extract<Input, { type: 'decision' | 'cancel' | 'crash' }>

export interface CrashReport {
  stopped: string[]
  started: string[]
  gaveUp: string[]
  alive: string[]
}

/** Only a crash has something to report. */
export function obey(run: ResidentRun, command: Command): CrashReport | undefined {
  const crash = run.send(command).find((event) => event.type === 'node.crashed')
  if (!crash || command.type !== 'crash') return undefined
  const { stopped, started, gaveUp } = crash
  return { stopped, started, gaveUp, alive: aliveNodes(run.state) }
}
