import { REFUNDS, refundsScript, tillAt } from './refund-desk'
import { scratchApi } from './scratch-api'
import { scratchServer } from './scratch-server'
import type { TestServerOptions } from './test-server'

/** A real server with the refund desk as its one saved tree. */
export async function servedRefunds(options: TestServerOptions = {}) {
  const till = await scratchApi((response) => response.end('Receipt 1'))
  const server = await scratchServer({ ...options, config: { tools: tillAt(till.url) } })
  const models = await server.connectModels(refundsScript)
  const { id } = await server.api.trees.create.mutate({ yaml: REFUNDS })

  async function decide(runId: string, decision: 'approve' | 'abort') {
    const { escalations } = await server.api.escalations.list.query({ runId })
    await server.api.escalations.decide.mutate({ id: escalations[0]?.id ?? '', decision })
  }
  const runCount = async () => (await server.api.runs.list.query()).runs.length
  return { server, models, till, treeId: id, headers: { authorization: `Bearer ${server.token}` }, decide, runCount }
}
