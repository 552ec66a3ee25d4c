import { randomUUID } from 'node:crypto'
import { MessagesDeltaValue, StateSchema } from '@langchain/langgraph'
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite'
import { ChatOpenAI } from '@langchain/openai'
import { createAgent, tool } from 'langchain'
import { z } from 'zod'

/**
 * Subagents as tools, with a checkpoint before each next step. The delta channel stores each message once, where the
 * default would store the whole conversation at every step.
 * @type {import('../start-peer').Peer}
 */
export default function langGraph({ root, baseUrl, stream, database = '' }) {
  // A handler that prefers streams has the model stream with nobody watching. So does `streaming: true`, but that also
  // downloads a tokenizer and runs it on every prompt.
  const callbacks = stream === 'unwatched' ? [{ name: 'stream', lc_prefer_streaming: true }] : undefined
  const model = new ChatOpenAI({ model: 'mock', apiKey: 'mock', callbacks, configuration: { baseURL: baseUrl } })
  const stateSchema = new StateSchema({ messages: MessagesDeltaValue })
  const schema = z.object({ task: z.string() })
  const inputOf = (/** @type {string} */ task) => ({ messages: [{ role: 'user', content: task }] })

  /**
   * @param {import('../workloads').Member} member
   * @param {SqliteSaver} [checkpointer] The root's alone: its subagents inherit it.
   */
  function build({ name, instructions, children }, checkpointer) {
    const tools = children.map((child) => {
      const subagent = build(child)
      const ask = async ({ task }) => (await subagent.invoke(inputOf(task))).messages.at(-1)?.text
      return tool(ask, { name: child.name, description: child.description, schema })
    })
    return createAgent({ name, model, tools, checkpointer, stateSchema, systemPrompt: instructions })
  }

  const agent = build(root, SqliteSaver.fromConnString(database))
  return async (task, onText) => {
    const config = { configurable: { thread_id: randomUUID() }, durability: 'sync', recursionLimit: 1000 }
    if (!onText) return (await agent.invoke(inputOf(task), config)).messages.at(-1)?.text ?? ''

    let answer = ''
    const messages = await agent.stream(inputOf(task), { ...config, streamMode: 'messages', subgraphs: true })
    for await (const [, [{ type, text }, { lc_agent_name: author }]] of messages) {
      if (type !== 'ai') continue
      onText(text)
      if (author === root.name) answer += text
    }
    return answer
  }
}
