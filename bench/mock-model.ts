import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { type ChatRequest, numbers, RESULT_LENGTH, type Say, say } from './script'

const BYTES_PER_TOKEN = 4
const CHUNKS_PER_RESULT = 100

/** A Chat Completions server on loopback. It checks little, so that it never holds a contender back. */
export class MockModel {
  /** Milliseconds a call. A stream's chunks are spread over them. */
  latency = 0
  /** Whether a stream comes in small chunks. If not, a contender that can only stream gets its reply in one. */
  trickles = false
  calls = 0
  streamedCalls = 0
  promptBytes = 0

  // An overloaded contender can leave a connection unused for minutes.
  private readonly server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    this.reply(request, response).catch((error) => {
      response.writeHead(400, { 'content-type': 'application/json' })
      response.end(JSON.stringify({ error: { message: String(error) } }))
    })
  })

  /** A request for which `script` has nothing to say is never answered. */
  constructor(private readonly script: (request: ChatRequest) => Say | undefined = say) {}

  /** Returns its base URL. */
  async listen(): Promise<string> {
    await once(this.server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening')
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`
  }

  close(): void {
    this.server.close()
    this.server.closeAllConnections()
  }

  private async reply(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(incoming)
    const head = { id: `completion-${++this.calls}`, created: 1, model: 'mock' }
    this.promptBytes += body.length
    const request: ChatRequest = JSON.parse(body.toString())
    const said = this.script(request)
    if (!said) return

    const input = Math.ceil(body.length / BYTES_PER_TOKEN)
    const output = Math.ceil(JSON.stringify(said).length / BYTES_PER_TOKEN)
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output }
    const finish_reason = 'text' in said ? 'stop' : 'tool_calls'
    if (!request.stream) {
      if (this.latency > 0) await sleep(this.latency)
      const choices = [{ index: 0, message: messageOf(said), finish_reason }]
      response.setHeader('content-type', 'application/json')
      return void response.end(JSON.stringify({ ...head, object: 'chat.completion', choices, usage }))
    }

    this.streamedCalls++
    const frame = (choice: object, rest?: object) =>
      `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }], ...rest })}\n\n`
    const deltas = deltasOf(said, this.trickles ? CHUNKS_PER_RESULT : 1)
    response.setHeader('content-type', 'text/event-stream')
    const startedAt = performance.now()
    for (const [index, delta] of deltas.entries()) {
      const early = startedAt + (this.latency * (index + 1)) / deltas.length - performance.now()
      // A mock that has fallen behind catches up, so that it adds no time of its own.
      if (early > 0) await sleep(early)
      else if (this.latency === 0) await setImmediate()
      response.write(frame({ delta: index === 0 ? { role: 'assistant', ...delta } : delta }))
    }
    response.end(`${frame({ delta: {}, finish_reason }, { usage })}data: [DONE]\n\n`)
  }
}

function messageOf(said: Say) {
  if ('text' in said) return { role: 'assistant', content: said.text }
  const calls = said.calls.map(({ id, name, args }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }))
  return { role: 'assistant', content: null, tool_calls: calls }
}

/** A result makes `chunks` of them. A call's arguments are cut into pieces of the same size. */
function deltasOf(said: Say, chunks: number): object[] {
  const size = RESULT_LENGTH / chunks
  const cut = (text: string) => numbers(Math.ceil(text.length / size)).map((n) => text.slice(n * size, (n + 1) * size))
  if ('text' in said) return cut(said.text).map((content) => ({ content }))
  return said.calls.flatMap(({ id, name, args }, index) =>
    cut(JSON.stringify(args)).map((piece, number) => {
      const start = number === 0 && { id, type: 'function', function: { name, arguments: piece } }
      return { tool_calls: [{ index, function: { arguments: piece }, ...start }] }
    }),
  )
}
