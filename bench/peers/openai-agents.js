import { Agent, OpenAIChatCompletionsModel, Runner, setTracingDisabled } from '@openai/agents'
import OpenAI from 'openai'

const maxTurns = 1000

/**
 * Agents as tools, over Chat Completions. It keeps nothing, and its tracing, which would go to OpenAI, is off.
 * @type {import('../start-peer').Peer}
 */
export default function openAiAgents({ root, baseUrl, stream }) {
  setTracingDisabled(true)
  const model = new OpenAIChatCompletionsModel(new OpenAI({ baseURL: baseUrl, apiKey: 'mock' }), 'mock')
  const runner = new Runner({ tracingDisabled: true })
  const show = (event, onText) => event.data?.type === 'output_text_delta' && onText?.(event.data.delta)

  /**
   * @param {import('../workloads').Member} member
   * @param {import('../start-peer').OnText} [onText]
   */
  function build({ name, instructions, children }, onText) {
    // A subagent streams only if it has a listener.
    const onStream = stream && (({ event }) => show(event, onText))
    const tools = children.map((child) =>
      build(child, onText).asTool({ toolName: child.name, toolDescription: child.description, onStream }),
    )
    return new Agent({ name, instructions, model, tools })
  }

  const unwatched = build(root)
  return async (task, onText) => {
    if (!stream) return (await runner.run(unwatched, task, { maxTurns })).finalOutput
    // A listener is not told whose run it hears, so a watched run has agents of its own.
    const run = await runner.run(onText ? build(root, onText) : unwatched, task, { maxTurns, stream: true })
    for await (const event of run) show(event, onText)
    await run.completed
    return run.finalOutput
  }
}
