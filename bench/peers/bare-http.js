import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { createInterface } from 'node:readline'
import { json } from 'node:stream/consumers'

/** @typedef {{ id: string, function: { name: string, arguments: string } }} ToolCall */
/** @typedef {{ role: string, content: string, tool_calls?: ToolCall[] }} Reply */
/** @typedef {import('../start-peer').OnText} OnText */

const agent = new Agent({ keepAlive: true })
const parameters = { type: 'object', properties: { task: { type: 'string' } }, required: ['task'] }

/**
 * The floor: the same model calls, with no library and nothing kept.
 * @type {import('../start-peer').Peer}
 */
export default function bareHttp({ root, baseUrl, stream }) {
  /**
   * @param {object} body
   * @param {OnText} [onText]
   */
  async function callModel(body, onText) {
    const sent = request(`${baseUrl}/chat/completions`, { method: 'POST', agent })
    const [response] = await once(sent.end(JSON.stringify({ ...body, stream: !!stream })), 'response')
    if (stream) return gather(response, onText)
    return /** @type {{ choices: [{ message: Reply }] }} */ (await json(response)).choices[0].message
  }

  /**
   * @param {import('../workloads').Member} member
   * @param {string} task
   * @param {OnText} [onText]
   * @returns {Promise<string>}
   */
  async function ask({ instructions, children }, task, onText) {
    const tools = children.map(({ name, description }) => ({
      type: 'function',
      function: { name, description, parameters },
    }))
    /** @type {object[]} */
    const messages = [
      { role: 'system', content: instructions },
      { role: 'user', content: task },
    ]
    for (;;) {
      const reply = await callModel({ model: 'mock', messages, tools }, onText)
      if (!reply.tool_calls) return reply.content
      const results = reply.tool_calls.map(async ({ id, function: call }) => {
        const child = children.find(({ name }) => name === call.name)
        const content = child && (await ask(child, JSON.parse(call.arguments).task, onText))
        return { role: 'tool', tool_call_id: id, content }
      })
      messages.push(reply, ...(await Promise.all(results)))
    }
  }

  return (task, onText) => ask(root, task, onText)
}

/**
 * @param {import('node:http').IncomingMessage} response
 * @param {OnText} [onText]
 */
async function gather(response, onText) {
  /** @type {Reply} */
  const reply = { role: 'assistant', content: '' }
  const lines = createInterface(response).on('line', (line) => {
    if (!line.startsWith('data: {')) return
    const { content = '', tool_calls: pieces = [] } = JSON.parse(line.slice('data: '.length)).choices[0].delta
    reply.content += content
    onText?.(content)
    for (const { index, ...piece } of pieces) {
      reply.tool_calls ??= []
      const call = reply.tool_calls[index]
      if (call) call.function.arguments += piece.function.arguments
      else reply.tool_calls[index] = piece
    }
  })
  await once(lines, 'close')
  return reply
}
