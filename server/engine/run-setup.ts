/** Finds a tree's models and tools among the operator's connections, or says why it cannot run. Nothing is spent. */
import { isDeepStrictEqual } from 'node:util'
import { connectionOf, needsTools, REHEARSAL_MODEL } from '@/server/core/run/equipment'
import type { RunSetup, ToolFacts } from '@/server/core/run/events'
import { callsModel } from '@/server/core/run/modes/rules-of'
import { KEYS } from '@/server/core/tree/keys'
import { quote } from '@/server/core/tree/spelling'
import { childrenOf, indexNodes, type Tree, type TreeNode } from '@/server/core/tree/tree'
import { refuse } from '@/server/core/treeline-error'
import { findTools } from './find-tools'
import type { Models } from './models'
import type { Tools } from './tools'

/** More than a rehearsal needs, restarts included. */
const REHEARSAL_CALLS_PER_NODE = 10

export interface Equipment {
  models: Models
  tools: Tools
}

const lastSetups = new WeakMap<Tree, RunSetup>()

/** Runs of one tree share one object while nothing in it changes, which spares the store from hashing it again. */
export async function setUpRun(yaml: string, tree: Tree, rehearsal: boolean, equipment: Equipment): Promise<RunSetup> {
  const tools = await findTools(tree, equipment.tools, rehearsal)
  const setup = rehearsal ? setUpRehearsal(yaml, tree, tools) : await setUpLive(yaml, tree, tools, equipment.models)
  const last = lastSetups.get(tree)
  if (last && isDeepStrictEqual(last, setup)) return last
  lastSetups.set(tree, setup)
  return setup
}

/** It is free, so the default call limit, which guards a budget, does not stop a large tree. */
function setUpRehearsal(yaml: string, tree: Tree, tools: ToolFacts[]): RunSetup {
  const { limits, nodes } = tree
  const isDefault = limits.modelCalls === KEYS['limits.modelCalls'].default
  const modelCalls = Math.max(limits.modelCalls, isDefault ? nodes.length * REHEARSAL_CALLS_PER_NODE : 0)
  const models = { [REHEARSAL_MODEL]: { prices: [{ above: 0, input: 0, output: 0 }], takesTools: true } }
  return { yaml, tree: { ...tree, limits: { ...limits, modelCalls } }, models, tools }
}

async function setUpLive(yaml: string, tree: Tree, tools: ToolFacts[], models: Models): Promise<RunSetup> {
  const setup: RunSetup = { yaml, tree, models: {}, tools }
  const costLimiters = findCostLimiters(tree)

  for (const node of tree.nodes) {
    const limiter = costLimiters.get(node.name)
    const judges = node.checks.filter((check) => check.kind === 'judge')
    if (!callsModel(node) && judges.length === 0) continue
    const own = () => (node.models.length > 0 ? node.models : [chooseDefault(setup, models, node)])
    const workers = callsModel(node) ? own() : []
    for (const model of [...workers, ...judges.flatMap((judge) => judge.model ?? own().slice(-1))]) {
      const facts = setup.models[model] ?? (await models.describe(model))
      setup.models[model] = facts
      if (limiter && !facts.prices) {
        refuse(
          `${limiter} has a cost limit, but the price of ${model} is unknown, so it could not be kept. ` +
            `Give ${connectionOf(model)} its prices in Settings or the config file, or remove the limit.`,
        )
      }
      if (!facts.takesTools && workers.includes(model) && needsTools(setup, node)) {
        refuse(`${node.name} works by calling tools, and ${model} takes none. Give it another model.`)
      }
    }
  }
  return setup
}

/** By node, whose own cost limit its calls count against. */
function findCostLimiters(tree: Tree): Map<string, string> {
  const nodes = indexNodes(tree)
  const limiters = new Map<string, string>()
  function cover(name: string, limiter: string): void {
    const node = nodes.get(name)
    if (!node || limiters.has(name)) return
    limiters.set(name, limiter)
    const checkers = node.checks.flatMap((check) => (check.kind === 'agent' ? check.agent : []))
    for (const beneath of [...childrenOf(node), ...checkers]) cover(beneath, limiter)
  }
  if (tree.setsCostLimit) cover(tree.root, 'The tree')
  for (const { name, limits } of tree.nodes) if (limits.cost !== undefined) cover(name, name)
  return limiters
}

function chooseDefault(setup: RunSetup, models: Models, node: TreeNode): string {
  setup.defaultModel ??= models.defaultModel()
  return (
    setup.defaultModel ??
    refuse(
      `${quote(node.name)} has no model. Choose a default model in Settings, set defaultModel in ` +
        'treeline.config.yaml, or set model in the tree. To try the tree with no model, rehearse a run.',
    )
  )
}
