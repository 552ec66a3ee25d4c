import { describe, expect, test, vi } from 'vitest'
import { INTERRUPTED } from '@/server/engine/tools'
import { scratchA2aAgent } from '@/server/testing/scratch-a2a-agent'
import { scratchApi } from '@/server/testing/scratch-api'
import { scratchSource } from '@/server/testing/scratch-source'

const files = [{ name: 'label.pdf', mediaType: 'application/pdf', data: 'JVBERg==' }]
const headers = { Authorization: 'Bearer made-up-key' }
const never = () => new Promise(() => {})

function briefing(type, { url }) {
  const { call } = scratchSource({ type, url, headers })
  return (message = 'Ship it', options = {}) => call('brief', { message }, options)
}

describe('an A2A agent', () => {
  test.for(['1.0', '0.3'])(
    'of version %s is briefed, asks, is answered in the same task, and gives its result',
    async (version) => {
      const moves = [
        { state: 'INPUT_REQUIRED', says: 'Which address?' },
        { state: 'COMPLETED', says: 'Done.', makes: [{ text: 'Ship' }, { text: 'ped' }, { data: { parcel: 7 } }] },
      ]
      const agent = await scratchA2aAgent(() => moves.shift(), version)
      const brief = briefing('a2a', agent)
      const { output, thread } = await brief('Ship it', { files })
      expect(output).toBe('Which address?')
      expect(await brief('Home', { thread, key: 'key-2' })).toEqual({
        type: 'returned',
        output: 'Shipped\n{"parcel":7}',
        thread: { context: thread.context },
      })

      expect(agent.messages).toMatchObject([
        {
          messageId: 'key-1',
          parts: [
            { content: { value: 'Ship it' } },
            { filename: 'label.pdf', content: { value: new TextEncoder().encode('%PDF') } },
          ],
        },
        { messageId: 'key-2', taskId: thread.waitingTask, parts: [{ content: { value: 'Home' } }] },
      ])
      expect(new Set(agent.requests.map((request) => request.headers.authorization))).toEqual(
        new Set([headers.Authorization]),
      )
    },
  )

  test.for([
    [{ state: 'COMPLETED', says: 'Shipped' }, 'Shipped', undefined],
    [{ state: 'COMPLETED' }, 'It finished, and gave no text.', true],
    [{ state: 'COMPLETED', says: 'x'.repeat(10 * 2 ** 20 + 1) }, 'Its result is over the limit of 10 MB.', true],
    [{ state: 'FAILED', says: 'No such order.' }, 'No such order.', true],
    [{ state: 'REJECTED' }, 'It turned the task down.', true],
  ])('ending %#', async ([move, output, isError]) => {
    const outcome = await briefing('a2a', await scratchA2aAgent(() => move))()
    expect([outcome.type, outcome.output, outcome.isError]).toEqual(['returned', output, isError])
  })

  test('that dies with a task is lost, and one that is away was sent nothing', async () => {
    const agent = await scratchA2aAgent(never)
    const brief = briefing('a2a', agent)
    const outcome = brief()
    await vi.waitUntil(() => agent.requests.length > 2)
    agent.stop()
    expect(await outcome).toMatchObject({ type: 'lost', reason: expect.stringContaining('as its task') })
    expect(await brief()).toMatchObject({ type: 'unsent', reason: expect.stringContaining('cannot be reached') })
  })

  test.for([
    ['its card', [503], 'unsent'],
    ['the brief', [undefined, 429], 'unsent'],
    ['the brief, perhaps too late', [undefined, 503], 'lost'],
  ])('that is too busy for %s says for how long', async ([, refusals, type]) => {
    const agent = await scratchA2aAgent(never)
    agent.refusals.push(...refusals)
    const reason = `The agent test is busy or away (HTTP ${refusals.at(-1)}).`
    expect(await briefing('a2a', agent)()).toEqual({ type, reason, retryAfter: 10 })
  })

  test('that is too busy to say how its task is going is not taken for dead', async () => {
    const agent = await scratchA2aAgent(async () => {
      await vi.waitUntil(() => agent.requests.length > 2, 10_000)
      return { state: 'COMPLETED', says: 'Shipped' }
    })
    agent.refusals.push(undefined, undefined, 429, 503, 429, 503, 429)
    expect(await briefing('a2a', agent)()).toMatchObject({ output: 'Shipped' })
  })

  test.for([
    ['the work is stopped', undefined, 1],
    ['Treeline stops', INTERRUPTED, 0],
  ])('has its task cancelled only if nobody will want it: %s', async ([, reason, cancels]) => {
    const agent = await scratchA2aAgent(never)
    const stop = new AbortController()
    const outcome = briefing('a2a', agent)('Look', { signal: stop.signal })
    await vi.waitUntil(() => agent.requests.length > 2)
    stop.abort(reason)
    await outcome
    expect(agent.cancelled).toHaveLength(cancels)
  })

  test.for([
    [401, '', 'Check the key in its headers.'],
    [200, '<html>', 'gave no usable agent card: its reply is not JSON.'],
    [200, '{}', 'gave no usable agent card'],
  ])('whose card is HTTP %i %s says so when it is checked', async ([status, body, problem]) => {
    const { url } = await scratchApi((response) => response.writeHead(status).end(body))
    await expect(scratchSource({ type: 'a2a', url }).source.list()).rejects.toThrow(problem)
  })
})

describe('an endpoint', () => {
  test('is posted the brief and its attachments, and its reply is the result', async () => {
    const site = await scratchApi((response) => response.end('Shipped'))
    expect(await briefing('agent', site)('Ship it', { files })).toEqual({ type: 'returned', output: 'Shipped' })
    const [request] = site.requests
    expect(JSON.parse(request.body)).toEqual({ brief: 'Ship it', attachments: files })
    expect(request.headers).toMatchObject({ authorization: headers.Authorization, 'idempotency-key': 'key-1' })
  })

  test.for([
    [422, { type: 'returned', isError: true, output: 'Why' }],
    [401, { type: 'unsent', retryAfter: undefined }],
    [429, { type: 'unsent', retryAfter: 0 }],
    [503, { type: 'lost', retryAfter: 0 }],
    [307, { type: 'unsent' }],
    [202, { type: 'lost' }],
    [409, { type: 'lost' }],
    [500, { type: 'lost' }],
  ])('that answers %i', async ([status, outcome]) => {
    const site = await scratchApi((response) => response.writeHead(status, { location: '/other' }).end('Why'))
    expect([await briefing('agent', site)(), site.requests.length]).toMatchObject([outcome, 1])
  })

  test('that breaks off gives no result', async () => {
    const site = await scratchApi((response) => response.write('Half of', () => response.destroy()))
    expect(await briefing('agent', site)()).toMatchObject({ type: 'lost' })
  })
})
