import type { JsonObject } from '../json'

export const MODES = ['adaptive', 'plan', 'route', 'pipeline', 'parallel', 'swarm'] as const
export const STRATEGIES = ['one-for-one', 'one-for-all', 'rest-for-one'] as const
export const LIMIT_NAMES = ['cost', 'tokens', 'modelCalls', 'time'] as const
export const CONTEXTS = ['brief', 'request', 'history'] as const
export const RESTARTS = ['permanent', 'temporary'] as const
export const DEADLINE_ACTIONS = ['reject', 'abort'] as const

export type Mode = (typeof MODES)[number]
export type Strategy = (typeof STRATEGIES)[number]

/**
 * A tree as the engine runs it: every default filled in, every inherited value resolved, every duration in
 * milliseconds. A run stores this form, so a later change to a default never changes a run under way.
 */
export interface Tree {
  name: string
  description: string
  root: string
  limits: Limits
  /** Whether the file itself sets `limits.cost`, which then must be enforceable. */
  setsCostLimit: boolean
  /** Depth first from the root, children in start order; then each checker and what is beneath it. */
  nodes: TreeNode[]
}

export interface Limits {
  /** US dollars. */
  cost: number
  tokens: number
  modelCalls: number
  time: number
}

export type TreeNode = AgentNode | SupervisorNode

interface NodeSettings {
  name: string
  /** Absent for the root and for a checker. */
  parent?: string
  description: string
  instructions: string
  /** `connection/model`, cheapest first. Empty when the node is left to `defaultModel`. */
  models: string[]
  temperature?: number
  maxOutputTokens: number
  tools: ToolGrant[]
  checks: Check[]
  context: (typeof CONTEXTS)[number]
  maxTurns: number
  maxRevisions: number
  timeout: number
  retries: number
  /** In a pipeline, the earlier siblings whose results it gets. Absent means the previous one. */
  uses?: string[]
  restart: (typeof RESTARTS)[number]
  /** Per brief, with all beneath it. */
  limits: Partial<Limits>
  /** How long this node's escalations wait for a person. Absent means for ever. */
  deadline?: number
  onDeadline: (typeof DEADLINE_ACTIONS)[number]
}

export interface AgentNode extends NodeSettings {
  kind: 'agent'
  remote?: string
}

export interface SupervisorNode extends NodeSettings {
  kind: 'supervisor'
  children: string[]
  mode: Mode
  strategy: Strategy
  maxRestarts: number
  restartWindow: number
  concurrency: number
  approvePlan: boolean
}

export interface ToolGrant {
  /** `connection/tool` or `connection/*`. */
  use: string
  approvalRequired: boolean
}

export type Check =
  | { kind: 'schema'; schema: JsonObject }
  | { kind: 'regex'; pattern: string }
  | { kind: 'contains'; text: string }
  | { kind: 'tool'; use: string; args: JsonObject }
  | { kind: 'judge'; rubric: string; model?: string }
  | { kind: 'agent'; agent: string }

export type NodeIndex = ReadonlyMap<string, TreeNode>

export function indexNodes(tree: Tree): NodeIndex {
  return new Map(tree.nodes.map((node) => [node.name, node]))
}

export function childrenOf(node: TreeNode | undefined): readonly string[] {
  return node?.kind === 'supervisor' ? node.children : []
}
