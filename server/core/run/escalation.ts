import { z } from 'zod'
import { isJsonObject, type JsonObject } from '../json'
import type { Limits } from '../tree/tree'
import { type Subtask, subtaskSchema } from './subtask'

/** Something that only a person can settle. It carries what they need to decide without opening the run. */
export type Escalation = Matter & {
  id: string
  runId: string
  node: string
  brief: number
  /** The start of the brief under which it arose. */
  task: string
  inputs?: string
  /** The nodes above it, root first. */
  supervisors: string[]
  /** When `onDeadline` decides in a person's place. */
  deadline?: number
}

export type Matter =
  /** Asked with a model's `toolCall`, or by a remote agent in its reply to a `toolUse`. */
  | { kind: 'question'; toolCall?: string; toolUse?: number; question: string }
  | {
      kind: 'failure'
      reason: string
      /** Set when a provider is the cause: this escalation then stands for all the run's calls to it. */
      connection?: string
      /** Whether the engine keeps trying that provider, and closes this by itself when it answers. */
      retrying?: boolean
    }
  | {
      kind: 'limit'
      reason: string
      limit: keyof Limits
      limits: Limits
      /** Enough for the next call. */
      needed: number
    }
  | {
      kind: 'plan-approval'
      toolCall?: string
      reason: string
      subtasks: Subtask[]
      /** The subtasks are under way in a fork already, so they cannot be edited. */
      carriedOver?: true
    }
  | ({ kind: 'tool-approval'; description: string; inputSchema: JsonObject; earlier?: EarlierWrite } & ToolUseMatter)
  | ({ kind: 'unknown-outcome' } & ToolUseMatter)

interface ToolUseMatter {
  toolUse: number
  /** `connection/tool`. */
  tool: string
  args: JsonObject
  reason: string
}

export interface EarlierWrite {
  node: string
  args: JsonObject
  output?: string
}

export type EscalationKind = Matter['kind']

const positive = z.number().positive()

export const decisionSchema = z.object({
  decision: z.enum(['approve', 'reject', 'answer', 'retry', 'abort']),
  text: z.string().optional(),
  note: z.string().optional(),
  // Not `z.record`, which would drop a key named `__proto__`.
  args: z.custom<JsonObject>(isJsonObject, 'must be an object').optional(),
  subtasks: z.array(subtaskSchema).optional(),
  /** As in the tree file: `time` is seconds, or a duration such as `45m`. */
  limits: z
    .strictObject({ cost: positive, tokens: positive, modelCalls: positive, time: positive.or(z.string()) })
    .partial()
    .optional(),
})

export type Decision = z.infer<typeof decisionSchema>

export const DECISIONS: Record<EscalationKind, readonly Decision['decision'][]> = {
  'tool-approval': ['approve', 'reject', 'abort'],
  'plan-approval': ['approve', 'reject', 'abort'],
  question: ['answer', 'abort'],
  limit: ['retry', 'answer', 'abort'],
  failure: ['retry', 'answer', 'abort'],
  'unknown-outcome': ['answer', 'retry', 'abort'],
}
