import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { MAX_RESULT_LENGTH } from '@/server/core/run/request-limits'
import { yamlUnder } from '@/server/testing/docs/read-examples'
import { scratchA2aAgent } from '@/server/testing/scratch-a2a-agent'
import { scratchApi } from '@/server/testing/scratch-api'
import { scratchServer } from '@/server/testing/scratch-server'

const [config, yaml] = yamlUnder('tools.md', 'Remote agents')

test('the manual’s tree runs with no model, and a brief that is out when Treeline is killed is not sent twice', async () => {
  const rates = await scratchApi((response) => response.end('12 USD'))
  const carrier = await scratchA2aAgent(() => new Promise(() => {}))
  const local = config.replace('http://127.0.0.1:9001', carrier.url).replace('http://127.0.0.1:9002', rates.url)
  const server = await scratchServer({ config: parse(local), env: { CARRIER_KEY: 'made-up-key' } })
  const open = async (runId) => (await server.api.escalations.list.query({ runId })).escalations[0]

  await server.run({ yaml, request: 'Ship order 7', rehearse: true })
  expect([rates.requests, carrier.requests]).toEqual([[], []])

  const { id } = await server.run({ yaml, request: 'Ship order 7' })
  const approval = await open(id)
  expect(approval).toMatchObject({
    tool: 'carrier/brief',
    args: { message: expect.stringMatching(/order 7.*12 USD/s) },
  })
  await server.api.escalations.decide.mutate({ id: approval.id, decision: 'approve' })
  await vi.waitUntil(() => carrier.messages.length > 0, 20_000)
  await server.restart()

  const doubt = await open(id)
  expect(doubt.kind).toBe('unknown-outcome')
  await server.api.escalations.decide.mutate({ id: doubt.id, decision: 'answer', text: 'Parcel 1 is on its way.' })
  expect([(await server.settled(id)).output, carrier.messages.length]).toEqual(['Parcel 1 is on its way.', 1])
  expect(carrier.requests[0].headers.authorization).toBe('Bearer made-up-key')
})

test('an agent that is busy at first is asked again, and its result of 10 MB arrives whole', async () => {
  const result = 'word'.repeat(MAX_RESULT_LENGTH / 4)
  const site = await scratchApi((response) =>
    site.requests.length === 1 ? response.writeHead(429).end() : response.end(result),
  )
  const tools = { writer: { type: 'agent', url: site.url, autoApprove: ['brief'] } }
  const server = await scratchServer({ config: { tools } })
  const { output, restarts } = await server.run({ yaml: 'agents: { a: { remote: writer } }', request: 'Write.' })
  expect([output === result, restarts, site.requests.length]).toEqual([true, 0, 2])
})
