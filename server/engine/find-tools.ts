/** The tools that a tree names, as its models will know them. */

import { isDeepStrictEqual } from 'node:util'
import type { JsonObject } from '@/server/core/json'
import { compileSchema } from '@/server/core/json-schema'
import { connectionOf, grants } from '@/server/core/run/equipment'
import type { ToolFacts, ToolPolicy } from '@/server/core/run/events'
import type { ToolSchema } from '@/server/core/run/model-call'
import { BRIEF_TOOL, remoteOf } from '@/server/core/run/remote-agent'
import type { RunState } from '@/server/core/run/state'
import { ARGUMENTS } from '@/server/core/run/turn/read-arguments'
import type { Tree } from '@/server/core/tree/tree'
import { TreelineError } from '@/server/core/treeline-error'
import type { Tools } from './tools'

const MAX_NAME_LENGTH = 64

type Offer = ToolSchema & { ref: string }

/** A rehearsal goes without the tools that cannot be had. */
export async function findTools(tree: Tree, tools: Tools, rehearsal: boolean): Promise<ToolFacts[]> {
  const offers = new Map<string, Offer[] | undefined>()
  const found = new Map<string, Offer>()

  async function offerOf(connection: string): Promise<Offer[] | undefined> {
    if (!offers.has(connection)) {
      const asked = tools.describe(connection)
      const offered = await (rehearsal ? asked.catch(() => undefined) : asked)
      offers.set(
        connection,
        offered?.map((tool) => ({ ...tool, ref: `${connection}/${tool.name}` })),
      )
    }
    return offers.get(connection)
  }

  async function find(node: string, use: string): Promise<void> {
    const connection = connectionOf(use)
    const offer = await offerOf(connection)
    const granted = offer?.filter(({ ref }) => grants(use, ref)) ?? []
    for (const tool of granted) found.set(tool.ref, tool)
    if (granted.length > 0 || rehearsal) return
    const names = offer?.slice(0, 30).map(({ name }) => name)
    const cause = names
      ? `${connection} has no such tool. It has ${names.join(', ') || 'none'}`
      : `there is no tool connection named "${connection}". Add it in Settings or in treeline.config.yaml`
    throw new TreelineError('bad-input', `${node} uses ${use}, but ${cause}.`)
  }

  /** A rehearsal does not so much as ask whether it is there. */
  async function findRemote(node: string, ref: string): Promise<void> {
    found.set(ref, { ...BRIEF_TOOL, ref })
    if (rehearsal) return
    const connection = connectionOf(ref)
    const offer = await offerOf(connection)
    if (offer?.some((tool) => tool.ref === ref)) return
    const cause = offer
      ? 'that connection is not an agent'
      : 'there is no such connection. Add it in Settings or in treeline.config.yaml'
    throw new TreelineError('bad-input', `${node} is the remote agent "${connection}", but ${cause}.`)
  }

  for (const node of tree.nodes) {
    const remote = remoteOf(node)
    if (remote) await findRemote(node.name, remote)
    else for (const { use } of node.tools) await find(node.name, use)
    for (const check of rehearsal ? [] : node.checks) {
      if (check.kind !== 'tool') continue
      await find(node.name, check.use)
      if (tools.policyOf(check.use).effect !== 'write') continue
      const fix = 'If it is, mark it readOnly or idempotent on its connection.'
      throw new TreelineError(
        'bad-input',
        `${node.name} is checked by ${check.use}, which must be safe to repeat. ${fix}`,
      )
    }
  }

  const nameOf = namer([...found.values()])
  return [...found.values()].map((tool) => ({
    ref: tool.ref,
    name: nameOf(tool),
    description: tool.description,
    inputSchema: usable(tool.inputSchema),
    ...tools.policyOf(tool.ref),
  }))
}

/** By ref, the policies that are no longer what the run has on record. */
export function changedPolicies(state: RunState, tools: Tools): Record<string, ToolPolicy> | undefined {
  const changed = [...state.tools.values()].flatMap(({ ref, inputSchema, effect, autoApprove }) => {
    const current = tools.policyOf(ref, inputSchema)
    const policy = tools.isOwnPolicy?.(ref) ? stricterOf({ effect, autoApprove }, current) : current
    return policy.effect === effect && isDeepStrictEqual(policy.autoApprove, autoApprove)
      ? []
      : [[ref, policy] as const]
  })
  return changed.length > 0 ? Object.fromEntries(changed) : undefined
}

/** Of two config files, there is no telling which is out of date. */
function stricterOf(one: ToolPolicy, other: ToolPolicy): ToolPolicy {
  const effect = one.effect === 'write' || other.effect === 'read' ? one.effect : other.effect
  const [condition = true, second = condition] = [one.autoApprove, other.autoApprove].filter((each) => each !== true)
  return { effect, autoApprove: isDeepStrictEqual(condition, second) && condition }
}

/** A tool keeps its own name if that suits every provider and is its alone. Otherwise its connection's comes first. */
function namer(tools: readonly Offer[]): (tool: Offer) => string {
  const tidy = (name: string) =>
    name
      .replace(/\W/g, '_')
      .replace(/^(?![a-z])/i, 'tool_')
      .slice(0, MAX_NAME_LENGTH)
  const taken = new Set(Object.keys(ARGUMENTS))
  const wanted = new Map<string, number>()
  for (const { name } of tools) wanted.set(tidy(name), (wanted.get(tidy(name)) ?? 0) + 1)

  return ({ name, ref }) => {
    const base = wanted.get(tidy(name)) === 1 && !taken.has(tidy(name)) ? tidy(name) : tidy(ref)
    let unique = base
    for (let number = 2; taken.has(unique); number++) unique = `${base.slice(0, MAX_NAME_LENGTH - 8)}_${number}`
    taken.add(unique)
    return unique
  }
}

/** One bad schema must not break an agent. Its server still has the last word on the arguments. */
function usable(schema: JsonObject): JsonObject {
  try {
    compileSchema(schema)
    return schema
  } catch {
    return { type: 'object', description: `The arguments must fit: ${JSON.stringify(schema)}` }
  }
}
