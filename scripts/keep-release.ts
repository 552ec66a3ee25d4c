/** `npm run keep-release` keeps a small data folder made by this version, which every later one must open and finish. */
import { cpSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { version } from '../package.json'
import { REFUNDS } from '../server/testing/refund-desk'
import { APPROVER, type Kept, RELEASES, setScene } from '../server/testing/releases/scene'
import { TestServer } from '../server/testing/test-server'
import { Visitor } from '../server/testing/visitor'

const folder = join(RELEASES, version)
if (existsSync(folder)) {
  console.error(`${folder} is kept already. Once a version is released, its folder never changes.`)
  process.exit(2)
}

// The write waits for approval, so nothing is sent to this address.
const { models, config } = await setScene('http://127.0.0.1:9')
const server = await TestServer.start({ config })
try {
  const { api } = server
  const owner = Visitor.withToken(server.url, server.token)
  await owner.bringIn(APPROVER, 'approver')
  const { secret: apiToken } = await api.tokens.create.mutate({ name: 'dashboard', role: 'viewer' })
  await api.connections.save.mutate({ name: 'saved', ...models.provider(), apiKey: 'a-made-up-key' })

  const { id: treeId } = await api.trees.create.mutate({ yaml: REFUNDS })
  await api.trees.save.mutate({ id: treeId, yaml: `# Grüße, 日本語\r\n${REFUNDS}`, revision: 1 })
  await api.cases.add.mutate({ treeId, file: 'request,route\nHello,clerk\n' })
  const evalId = (await api.evals.start.mutate({ treeId })).id
  await server.rest(`GET /evals/${evalId}?wait=60`)
  const ended = await server.run({ treeId, request: 'Hello' })
  const waiting = await server.run({ treeId, request: 'Refund order 1042' })

  const kept: Kept = { waitingRunId: waiting.id, apiToken, replies: {} }
  for (const path of [
    ...[`/trees/${treeId}`, `/trees/${treeId}?revision=1`, `/trees/${treeId}/cases`, `/evals/${evalId}`],
    ...['/runs', `/runs/${ended.id}`, `/runs/${ended.id}/events`, `/runs/${waiting.id}/events`, '/escalations'],
  ]) {
    const { status, body } = await server.rest(`GET ${path}`)
    if (status !== 200) throw new Error(`${path}: ${body.error.message}`)
    kept.replies[`GET ${path}`] = body
  }

  await server.process.signal('SIGTERM')
  for (const file of ['treeline.db', 'secrets.key', 'token'])
    cpSync(join(server.data, file), join(folder, 'data', file))
  writeFileSync(join(folder, 'kept.json'), JSON.stringify(kept))
  console.log(`Kept ${folder}`)
} finally {
  await Promise.all([server.close(), models.close()])
}
