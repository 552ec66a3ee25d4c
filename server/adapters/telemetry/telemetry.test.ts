import { expect, test, vi } from 'vitest'
import { scratchApi } from '@/server/testing/scratch-api'
import { servedRefunds } from '@/server/testing/served-refunds'
import { simulate } from '@/server/testing/simulator/promises'
import { traceSettingsIn } from './settings'
import { spansOf } from './spans'

const patiently = (holds) => vi.waitUntil(holds, 20_000)

/** A server that sends its traces to an OTLP receiver, as JSON unless `env` says otherwise. */
async function traced(env = {}, answer = (response) => response.end('{}')) {
  const collector = await scratchApi(answer)
  const desk = await servedRefunds({
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', ...env },
  })
  const run = (request) => desk.server.run({ treeId: desk.treeId, request })
  async function trace(index) {
    const { resourceSpans } = JSON.parse((await patiently(() => collector.requests[index])).body)
    return resourceSpans[0].scopeSpans[0].spans
  }
  return { ...desk, collector, run, trace }
}

const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]))

/** Each span's name, indented under its parent's, in order of time. */
function outline(spans, parent = undefined, margin = '') {
  return spans
    .filter(({ parentSpanId }) => parentSpanId === parent)
    .sort((a, b) => Number(BigInt(a.startTimeUnixNano) - BigInt(b.startTimeUnixNano)))
    .flatMap(({ name, spanId }) => [margin + name, ...outline(spans, spanId, `${margin}  `)])
}

test('a run is one nested trace with no content, across a wait for a person and a restart; its fork is another', async () => {
  const desk = await traced({ OTEL_SERVICE_NAME: 'support', OTEL_EXPORTER_OTLP_HEADERS: 'x-key=made-up' })
  const { id } = await desk.run('Refund order SECRET')
  await desk.server.restart()
  await desk.decide(id, 'approve')
  const { usage } = await desk.server.settled(id)

  const spans = await desk.trace(0)
  expect(outline(spans)).toEqual([
    'invoke_workflow Refund desk',
    '  invoke_agent lead',
    '    chat test-model',
    '    invoke_agent clerk',
    '      chat test-model',
    '      escalation tool-approval',
    '      execute_tool till/refund',
    '      chat test-model',
    '    chat test-model',
  ])
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1)
  const tokens = spans.map((span) => attributesOf(span)['gen_ai.usage.input_tokens'] ?? 0)
  expect(tokens.reduce((sum, each) => sum + each)).toBe(usage.inputTokens)
  const [{ url, headers, body }] = desk.collector.requests
  expect([url, headers['x-key']]).toEqual(['/v1/traces', 'made-up'])
  expect(body).toContain('{"key":"service.name","value":{"stringValue":"support"}}')
  expect(body).not.toMatch(/SECRET|Receipt/)

  const { events } = await desk.server.api.runs.events.query({ id })
  await desk.server.api.runs.fork.mutate({ id, seq: events.findLast(({ type }) => type === 'call.started').seq })
  const forked = await desk.trace(1)
  expect(outline(forked).filter((line) => /escalation|execute_tool/.test(line))).toEqual([])
  expect(forked[0]).toMatchObject({ links: [{ traceId: spans[0].traceId, spanId: spans[0].spanId }] })
  expect(forked[0].traceId).not.toBe(spans[0].traceId)
})

test('content is sent when it is asked for', async () => {
  const desk = await traced({ OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true' })
  await desk.decide((await desk.run('Refund order 7')).id, 'approve')
  const all = (await desk.trace(0)).map(attributesOf)
  expect(JSON.parse(all[0]['gen_ai.output.messages'])).toMatchObject([{ parts: [{ content: 'Noted: Receipt 1' }] }])
  expect(all.at(-1)).toMatchObject({ 'gen_ai.tool.call.arguments': '{}', 'gen_ai.tool.call.result': 'Receipt 1' })
  expect(JSON.parse(all.at(-3)['gen_ai.input.messages'])).toMatchObject([
    { role: 'assistant', parts: [{ type: 'tool_call', name: 'refund' }] },
    { role: 'tool', parts: [{ type: 'tool_call_response', response: 'Receipt 1' }] },
  ])
})

test('protobuf is the default, and a collector that hangs or refuses holds no run up', async () => {
  const held = []
  const desk = await traced({ OTEL_EXPORTER_OTLP_PROTOCOL: '' }, (response) => held.push(response))
  await desk.run('One')
  const { headers, bytes } = await patiently(() => desk.collector.requests[0])
  expect([headers['content-type'], bytes.includes('invoke_agent clerk')]).toEqual(['application/x-protobuf', true])
  expect((await desk.run('Two')).status).toBe('succeeded')

  held[0].writeHead(401).end()
  await patiently(() => held[1] && desk.server.process.stderr)
  expect(JSON.parse(desk.server.process.stderr).msg).toBe('Traces are being lost. Unauthorized')
})

test.for([
  [{}, undefined],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'http://127.0.0.1:1' }, { encoding: 'protobuf', withContent: false }],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:1', OTEL_SDK_DISABLED: 'TRUE' }, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:1', OTEL_TRACES_EXPORTER: 'none' }, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:1', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, /Choose http\/protobuf/],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'collector:4318' }, /is not an address/],
])('the settings in %j', ([env, expected]) => {
  if (expected instanceof RegExp) expect(() => traceSettingsIn(env)).toThrow(expected)
  else expect(traceSettingsIn(env)).toEqual(expected)
})

test('whatever befalls a run, each span lies within its parent, each token is counted once, and nothing said leaks', async () => {
  for (let seed = 1; seed <= 100; seed++) {
    for (const { events, summary } of (await simulate(seed)).simulation.disk.runs.values()) {
      const spans = spansOf(events, false)
      const byId = new Map(spans.map((span) => [span.id, span]))
      const strays = spans
        .slice(1)
        .filter(
          ({ parent, start, end }) =>
            !(byId.get(parent)?.start <= start && start <= end && end <= byId.get(parent).end),
        )
      const tokens = spans.reduce((sum, { attributes }) => sum + (attributes['gen_ai.usage.input_tokens'] ?? 0), 0)
      expect([seed, strays, byId.size, tokens]).toEqual([seed, [], spans.length, summary.usage.inputTokens])
      expect(JSON.stringify(spans)).not.toContain('job:')
    }
  }
})
