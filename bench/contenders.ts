import type { StartContender } from './contender'
import { startPeer } from './start-peer'
import { startTreeline } from './start-treeline'
import type { WorkloadName } from './workloads'

interface Entry {
  start: StartContender
  /** Its workloads, unless it is asked for by name. The rest would add many minutes to a run. */
  usual?: WorkloadName[]
}

export const CONTENDERS = {
  treeline: { start: startTreeline({ pages: true }) },
  langgraph: { start: startPeer('langgraph', { stores: true }) },
  mastra: { start: startPeer('mastra', { stores: true }), usual: ['W1', 'W2', 'W3', 'W1-watched'] },
  'mastra-durable': { start: startPeer('mastra', { stores: true, recovers: true }), usual: ['W1'] },
  'openai-agents': { start: startPeer('openai-agents'), usual: ['W1', 'W2', 'W3', 'W4', 'W1-watched'] },
  'bare-http': { start: startPeer('bare-http'), usual: ['W1', 'W1x200', 'W2', 'W3', 'W4', 'W1-watched', 'W4-watched'] },
} satisfies Record<string, Entry>

export type ContenderName = keyof typeof CONTENDERS

export function usualContenders(workload: WorkloadName): ContenderName[] {
  const entries = Object.entries(CONTENDERS) as [ContenderName, Entry][]
  return entries.filter(([, { usual }]) => usual?.includes(workload) ?? true).map(([name]) => name)
}
