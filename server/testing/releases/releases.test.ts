import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchApi } from '../scratch-api'
import { scratchServer } from '../scratch-server'
import { Visitor } from '../visitor'
import { APPROVER, RELEASES, setScene } from './scene'

test.each(readdirSync(RELEASES))('a data folder of %s opens whole, and its waiting run finishes', async (version) => {
  const { waitingRunId, apiToken, replies } = JSON.parse(readFileSync(join(RELEASES, version, 'kept.json'), 'utf8'))
  const till = await scratchApi((response) => response.end('Receipt 1'))
  const { models, config } = await setScene(till.url)
  onTestFinished(() => models.close())
  const server = await scratchServer({ config, data: join(RELEASES, version, 'data') })

  for (const [route, reply] of Object.entries(replies)) expect((await server.rest(route)).body).toMatchObject(reply)
  expect(await Visitor.withToken(server.url, apiToken).status()).toBe(200)
  const { providers } = (await server.rest('GET /connections')).body
  const saved = providers.find(({ name }) => name === 'saved')
  expect([saved.hasKey, saved.problem]).toEqual([true, undefined])

  const approver = await new Visitor(server.url).signIn(APPROVER)
  const [{ id }] = (await approver.api.escalations.list.query({ runId: waitingRunId })).escalations
  await approver.api.escalations.decide.mutate({ id, decision: 'approve' })
  expect(await server.settled(waitingRunId)).toMatchObject({ status: 'succeeded', output: 'Noted: Receipt 1' })
  expect([till.requests.length, models.calls.length, server.process.stderr]).toEqual([1, 2, ''])
})
