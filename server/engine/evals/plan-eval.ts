/** Finds all that an eval needs, or says why it cannot run. Nothing is spent. */
import { type Case, hasChecks, linesOf } from '@/server/core/evals/case'
import { CaseReader } from '@/server/core/evals/case-reader'
import type { EvalPlan, EvalSummary, PlannedCase } from '@/server/core/evals/eval'
import { withoutSwarms } from '@/server/core/evals/route'
import { subjectTree } from '@/server/core/evals/subject'
import { isSafeInEval } from '@/server/core/run/decide/eval-case'
import { connectionOf, REHEARSAL_MODEL } from '@/server/core/run/equipment'
import type { RunSetup } from '@/server/core/run/events'
import { remoteOf } from '@/server/core/run/remote-agent'
import { indexNodes, type Tree } from '@/server/core/tree/tree'
import { refuse } from '@/server/core/treeline-error'
import type { Claim } from '../journal'
import type { Models } from '../models'
import { type Equipment, setUpRun } from '../run-setup'

export interface EvalOrder extends Pick<EvalSummary, 'source' | 'subject' | 'match' | 'startedBy'> {
  yaml: string
  tree: Tree
  cases: readonly Case[]
  /** Where each case begins, if they come from a file. */
  lines?: readonly number[]
  /** In place of every node's own. */
  model?: string
  costLimit?: number
  concurrency?: number
  claim?: Claim
}

const NOTHING_TO_SCORE: Record<EvalOrder['subject'], string> = {
  tree: 'There are no cases. Add some, or import a file.',
  routing: 'No case has an expected route, and routing alone gives no answer to check.',
  'single-agent':
    'A single agent has no route, so it is scored on its answer, and no case checks that. ' +
    'Give some cases a contains, a regex or calls.',
}

export async function planEval(order: EvalOrder, equipment: Equipment): Promise<EvalPlan> {
  const cases = planCases(order)
  if (cases.length === 0) refuse(NOTHING_TO_SCORE[order.cases.length > 0 ? order.subject : 'tree'])
  const { yaml, tree } = subjectTree(order, order.subject, order.model)
  const setup = await setUpRun(yaml, tree, false, { ...equipment, models: withStandIn(equipment.models) })
  if (order.costLimit !== undefined) refuseUnpriced(setup)
  refuseRemoteWrites(setup)

  const refs = new Set(setup.tools.map(({ ref }) => ref))
  for (const { number, calls } of cases) {
    const missing = linesOf(calls).find((ref) => !refs.has(ref))
    if (missing) refuse(`Case ${number}: ${connectionOf(missing)} has no tool "${missing}".`)
  }
  return { setup, cases }
}

export function refuseUnpriced({ models }: RunSetup): void {
  const [model] = Object.entries(models).find(([, { prices }]) => !prices) ?? []
  if (!model) return
  refuse(
    `The price of ${model} is unknown, so a cost limit could not be kept. ` +
      `Give ${connectionOf(model)} its prices in Settings or the config file, or set no limit.`,
  )
}

/** Unlike a tool's receipt, a remote agent's result is what the answer is made of, so it cannot be pretended. */
function refuseRemoteWrites({ tree, tools }: RunSetup): void {
  for (const node of tree.nodes) {
    const tool = tools.find(({ ref }) => ref === remoteOf(node))
    if (!tool || isSafeInEval(node, tool)) continue
    refuse(
      `${node.name} is a remote agent, and a brief to it counts as a write, which an eval never sends. ` +
        `Test routing only, or mark ${connectionOf(tool.ref)} read-only if it is.`,
    )
  }
}

function planCases({ tree, cases, lines, subject, match }: EvalOrder): PlannedCase[] {
  const reader = new CaseReader(tree)
  const [first, ...others] = cases.flatMap((each, index) => {
    const problem = reader.problemOf(each)
    return problem ? `${lines ? `Line ${lines[index]}` : `Case ${index + 1}`}: ${problem.message}` : []
  })
  if (first) refuse(others.length > 0 ? `${first} (and ${others.length} more)` : first)

  const nodes = indexNodes(tree)
  return cases.flatMap((each, index) => {
    const planned = { ...each, number: index + 1 }
    if (subject === 'single-agent') return hasChecks(each) ? planned : []
    const route = reader.routeOf(each, match)
    if (subject === 'tree') return { ...planned, route }
    return route ? { ...planned, route: withoutSwarms(route, nodes) } : []
  })
}

function withStandIn(models: Models): Models {
  return {
    defaultModel: () => models.defaultModel(),
    call: (request, options) => models.call(request, options),
    describe: async (model) =>
      model === REHEARSAL_MODEL
        ? { prices: [{ above: 0, input: 0, output: 0 }], takesTools: true }
        : models.describe(model),
  }
}
