import type { ServerResponse } from 'node:http'
import { expect } from 'vitest'
import type { Installation } from './installation'
import { scratchApi } from './scratch-api'
import { call, HOLD, lastWords } from './stage/lines'
import type { TestServer } from './test-server'

export const CLERK = 'agents: { clerk: { tools: [till/*] } }'

export async function inboxOf(server: TestServer, runId: string) {
  return (await server.api.escalations.list.query({ runId })).escalations
}

export function decide(server: TestServer, { id }: { id: string }, decision: string) {
  return server.rest(`POST /escalations/${id}/decision`, { decision })
}

/** A server with a run that has ended, one that waits for approval, one in a write and one that is about to write. */
export async function busyDesk(installation: Installation) {
  const held: ServerResponse[] = []
  const till = await scratchApi((response, { url }) =>
    url === '/slow' ? held.push(response) : response.end('Receipt'),
  )
  const post = (path: string) => ({ method: 'POST', path })
  const endpoints = { note: post('/note'), slow: post('/slow'), refund: post('/refund') }
  const config = { tools: { till: { type: 'http', url: till.url, endpoints, autoApprove: ['note', 'slow'] } } }
  const server = await installation.serve(config)
  let isHolding = true
  const models = await server.connectModels((request) => {
    const said = lastWords(request)
    if (said === 'later') return { ...(isHolding && HOLD), ...call('note') }
    return said in endpoints ? call(said) : `Done: ${said}`
  })
  const start = async (request: string) => (await server.api.runs.start.mutate({ yaml: CLERK, request })).id
  const ended = (await server.run({ yaml: CLERK, request: 'Zero \0 and 🌳' })).id
  const waiting = (await server.run({ yaml: CLERK, request: 'refund' })).id
  const [writing, thinking] = [await start('slow'), await start('later')]
  const reply = await models.waitFor((request) => lastWords(request) === 'later')
  await expect.poll(() => held).toHaveLength(1)
  isHolding = false
  const goOn = () => [reply.release(), held[0]?.end('Receipt')]
  return { server, till, config, goOn, ended, waiting, writing, thinking }
}
