/** Plays any node of a rehearsal. It reads the run's state, not the prompt, and tries what the node is wired to. */
import { type Json, parseJson } from '@/server/core/json'
import { toolsOf } from '@/server/core/run/equipment'
import type { RunSetup, ToolFacts } from '@/server/core/run/events'
import { peersOf } from '@/server/core/run/lookup'
import type { ReplyPart } from '@/server/core/run/model-call'
import type { Brief, Call, RunState } from '@/server/core/run/state'
import { excerpt } from '@/server/core/run/text'
import { childrenOf, type SupervisorNode, type TreeNode } from '@/server/core/tree/tree'
import { placeholderFor } from './placeholder'
import { sampleCallsOf } from './sample-calls'

const REASON = 'A rehearsal briefs every child.'
const ROUTE_REASON = 'A rehearsal picks the child whose description shares the most words with the task.'
const TURNS_TO_FINISH = 2
const MAX_OUTPUT_SHOWN = 6000

export function standIn(state: RunState, { brief, attempt }: Call): ReplyPart[] {
  const { node } = brief
  const replies = attempt.messages.filter((message) => message.role === 'assistant')
  const hasCalled = (name: string) =>
    replies.some(({ content }) => content.some((part) => part.type === 'tool-call' && part.name === name))

  const toolCalls = toolTurns(state.start.setup, node)[replies.length]
  if (toolCalls) return toolCalls

  if (node.kind === 'supervisor') {
    const accepted = new Set(brief.children.filter(({ status }) => status === 'accepted').map(({ node }) => node.name))
    const unbriefed = node.children.filter((name) => !accepted.has(name))
    if (node.mode === 'route' && !hasCalled('route')) {
      return [toolCall('route', { to: closestChild(state, node, brief.task), reason: ROUTE_REASON })]
    }
    if (node.mode !== 'route' && unbriefed.length > 0 && !hasCalled('delegate')) {
      // Calls that were written to go together make sense only in order: the look-up, then the refund.
      const inOrder = sampleCallsOf(state.start.setup).length > 0
      const task = `Do your part of: ${subjectOf(state)}`
      const subtasks = unbriefed.map((to, index) => ({
        to,
        id: to,
        task,
        uses: inOrder ? unbriefed[index - 1] : undefined,
      }))
      return [toolCall('delegate', { reason: REASON, subtasks })]
    }
    if (accepted.size === 0) return [toolCall('cannot', { reason: 'None of its children gave a result.' })]
  }

  const next = nextPeer(brief)
  if (next) return [toolCall('handoff', { to: next, task: `Take over: ${subjectOf(state)}` })]
  return [{ type: 'text', text: resultOf(brief) }]
}

/** The tree's sample calls for this node's tools, one a turn. With none, one turn with made-up arguments. */
function toolTurns(setup: RunSetup, node: TreeNode): ReplyPart[][] {
  const tools = toolsOf(setup, node)
  if (tools.length === 0) return []
  const given = sampleCallsOf(setup).flatMap(({ ref, args }) =>
    tools.filter((tool) => tool.ref === ref).map(({ name }) => [toolCall(name, args)]),
  )
  const madeUp = () => toolsToTry(tools).map(({ name, inputSchema }) => toolCall(name, placeholderFor(inputSchema)))
  return (given.length > 0 ? given : [madeUp()]).slice(0, Math.max(0, node.maxTurns - TURNS_TO_FINISH))
}

/** One that reads and one that writes, which is enough to show an approval without filling the inbox. */
function toolsToTry(tools: readonly ToolFacts[]): ToolFacts[] {
  const writes = tools.filter(({ effect }) => effect !== 'read')
  const write = writes.find(({ autoApprove }) => autoApprove !== true) ?? writes[0]
  return [tools.find(({ effect }) => effect === 'read') ?? [], write ?? []].flat()
}

function toolCall(name: string, input: Json): ReplyPart {
  // The engine gives a call that has no id one of its own.
  return { type: 'tool-call', id: '', name, input: JSON.stringify(input) }
}

function subjectOf(state: RunState): string {
  return excerpt(state.start.request.trim().replace(/\s+/g, ' '), 120)
}

export function resultOf({ node, children, toolUses }: Brief): string {
  const check = node.checks.find((each) => each.kind === 'schema')
  if (check) return JSON.stringify(placeholderFor(check.schema), null, 2)
  const sources = children.filter(({ status }) => status === 'accepted').map((child) => child.node.name)
  const basis = sources.length > 0 ? `, from the results of ${excerpt(sources.join(', '), 200)}` : ''
  const placeholder = `This is a placeholder for what ${node.name} would write${basis}. In a rehearsal, no model is called.`
  const last = toolUses.at(-1)
  if (!last?.returned) return placeholder
  const { output } = last.returned
  const shown = excerpt(output, MAX_OUTPUT_SHOWN)
  const quoted = parseJson(output) === undefined ? shown : `\`\`\`json\n${shown}\n\`\`\``
  return `${placeholder}\n\nFrom \`${last.tool.ref}\`:\n\n${quoted}`
}

function nextPeer(brief: Brief): string | undefined {
  const siblings = peersOf(brief).length > 0 ? childrenOf(brief.parent?.node) : []
  return siblings[siblings.indexOf(brief.node.name) + 1]
}

/** So that different requests try different branches. */
function closestChild(state: RunState, { children }: SupervisorNode, task: string): string | undefined {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? []
  const asked = new Set(wordsOf(task))
  const scores = children.map(
    (name) => wordsOf(`${name} ${state.nodes.get(name)?.description}`).filter((word) => asked.has(word)).length,
  )
  return children[scores.indexOf(Math.max(...scores))]
}
