import { randomUUID } from 'node:crypto'
import { Mastra } from '@mastra/core'
import { Agent } from '@mastra/core/agent'
import { createDurableAgent } from '@mastra/core/agent/durable'
import { LibSQLStore } from '@mastra/libsql'
import { Memory } from '@mastra/memory'

const maxSteps = 1000

/**
 * A supervisor with subagents, and memory in LibSQL. That stores messages, but a run does not outlive its process. With
 * `recovers` it is a durable agent, which saves a checkpoint at each step and does.
 * @type {import('../start-peer').Peer}
 */
export default async function mastra({ root, baseUrl, stream, database, recovers }) {
  const model = { id: 'mock/mock', url: baseUrl, apiKey: 'mock' }
  const defaultOptions = {
    maxSteps,
    // By default only ten calls run at once, and a subagent is sent the whole conversation.
    toolCallConcurrency: 16,
    delegation: { messageFilter: () => [] },
  }

  /**
   * @param {import('../workloads').Member} member
   * @param {Memory} [memory] The root's alone: its subagents inherit it.
   */
  function build({ name, description, instructions, children }, memory) {
    const agents = Object.fromEntries(children.map((child) => [child.name, build(child)]))
    const team = children.length > 0 && { agents, defaultOptions }
    return new Agent({ id: name, name, description, instructions, model, memory, ...team })
  }

  const agent = build(root, new Memory())
  const storage = new LibSQLStore({ id: 'bench', url: `file:${database}` })
  const supervisor = new Mastra({
    agents: { supervisor: recovers ? createDurableAgent({ agent, maxSteps }) : agent },
    recovery: { durableAgents: recovers ? 'auto' : 'off' },
    storage,
  }).getAgent('supervisor')
  await storage.init()

  return async (task, onText) => {
    const thread = randomUUID()
    const options = { ...defaultOptions, memory: { thread, resource: thread } }
    if (!stream) return (await supervisor.generate(task, options)).text

    const streamed = await supervisor.stream(task, options)
    const output = recovers ? streamed.output : streamed
    for await (const { type, payload } of output.fullStream) {
      const chunk = type === 'tool-output' ? payload.output : { type, payload }
      if (chunk.type === 'text-delta') onText?.(chunk.payload.text)
    }
    streamed.cleanup?.()
    return output.text
  }
}
