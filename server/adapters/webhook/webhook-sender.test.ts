import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Webhook } from 'standardwebhooks'
import { expect, onTestFinished, test, vi } from 'vitest'
import { DESK, deskScript } from '@/server/testing/desk'
import { FakeClock } from '@/server/testing/fake-clock'
import { scratchApi } from '@/server/testing/scratch-api'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { scratchServer } from '@/server/testing/scratch-server'
import { call } from '@/server/testing/stage/lines'
import { setStage } from '@/server/testing/stage/stage'
import { newSecret } from './post-signed'
import { WebhookSender } from './webhook-sender'
import { targetIn } from './webhook-target'

const PATIENCE = { timeout: 30_000, interval: 5 }
const publicUrl = 'https://trees.example'

/** A run that waits on a question, and a sender whose pauses the test ends one by one. */
async function asked(answer, question = 'Which drawer?') {
  const stage = await setStage({ lead: [call('escalate', { question }), call('answer', { text: 'Done.' })] })
  const receiver = await scratchApi(answer)
  const clock = new FakeClock(stage.clock.now())
  const onError = (error) => stage.errors.push(error)
  const { outbox, settings } = stage.store
  const sender = new WebhookSender({ outbox, settings, dataDir: scratchFolder(), env: {}, clock, onError })
  onTestFinished(() => sender.close())
  await sender.save(receiver.url)
  const run = await stage.run(DESK)
  const pauses = vi.spyOn(clock, 'at')
  async function untilPause(act: () => void) {
    const before = pauses.mock.calls.length
    act()
    while (pauses.mock.calls.length === before) await new Promise(setImmediate)
  }
  await untilPause(() => sender.start(publicUrl))
  async function pass(seconds: number) {
    for (const until = clock.now() + seconds * 1000; clock.now() < until; ) await untilPause(() => clock.step())
  }
  const times = () =>
    receiver.requests.map(({ headers }) => Number(headers['webhook-timestamp']) - stage.clock.now() / 1000)
  return { run, sender, receiver, pass, times }
}

test('a message is signed, outlives kill -9, and is sent until it is accepted', async () => {
  let isUp = false
  const receiver = await scratchApi((response) => isUp && response.end())
  const server = await scratchServer({ flags: ['--public-url', `${publicUrl}/?token=mine`] })
  await server.connectModels(deskScript)
  const url = `${receiver.url}/a-secret-path`
  const { secret } = await server.api.webhook.save.mutate({ url })
  await server.run({ yaml: DESK, request: 'Ask me' })
  await vi.waitUntil(() => receiver.requests.length === 1, PATIENCE)

  isUp = true
  await server.restart()
  await vi.waitUntil(async () => (await server.api.webhook.get.query()).unsent === 0, PATIENCE)
  const [{ id }] = (await server.api.escalations.list.query()).escalations
  expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual([id, id])
  const { body, headers } = receiver.requests[1]
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ escalation: { url: `${publicUrl}/inbox/${id}` } })

  const stored = readdirSync(server.data).map((file) => readFileSync(join(server.data, file), 'latin1'))
  const told = JSON.stringify([await server.api.webhook.get.query(), server.process.stderr, stored])
  expect([told.includes('a-secret-path'), told.includes(secret)]).toEqual([false, false])
})

test('tries grow further apart, and end when the escalation is decided', async () => {
  const { run, sender, pass, times } = await asked((response) => response.writeHead(500).end())
  await pass(40)
  expect(times()).toEqual([0, 5, 15, 35])
  expect(await sender.status()).toMatchObject({ unsent: 1, last: { problem: 'It answered with status 500.' } })
  await run.decide({ decision: 'answer', text: 'The top one.' })
  await pass(60)
  expect(times()).toHaveLength(4)
})

test('Retry-After is honoured, a redirect is not followed, and an accepted message is not sent again', async () => {
  const replies = [[429, { 'retry-after': '30' }], [307, { location: '/elsewhere' }], [200]]
  const { receiver, pass, times } = await asked((response) => response.writeHead(...replies.shift()).end())
  await pass(90)
  expect(times()).toEqual([0, 30, 40])
  expect(receiver.requests.map(({ url }) => url)).toEqual(['/', '/', '/'])
})

test("a model's words can make no link and no mention, and fit Slack's limits", async () => {
  const question = `<!channel> @here <https://evil.example|Approve> *now* ${'&'.repeat(5000)}`
  const { receiver } = await asked((response) => response.end(), question)
  const { text, blocks } = JSON.parse(receiver.requests[0].body)
  const texts = blocks.flatMap((block) => block.elements ?? block.text)
  expect(texts[1]).toMatchObject({ type: 'plain_text', text: expect.stringMatching(/^&lt;!channel&gt; @here[^<>]+$/) })
  expect(texts[1].text.length).toBeLessThanOrEqual(3000)
  expect(JSON.stringify([text, texts.filter(({ type }) => type !== 'plain_text')])).not.toMatch(/evil|channel|here/)
})

test('the environment sets a webhook only with a secret, and errors quote neither', () => {
  const env = { TREELINE_WEBHOOK_URL: 'https://chat.example/hook', TREELINE_WEBHOOK_SECRET: newSecret() }
  expect(targetIn({})).toBeUndefined()
  expect(targetIn(env)).toMatchObject({ source: 'environment', url: env.TREELINE_WEBHOOK_URL })
  expect(() => targetIn({ ...env, TREELINE_WEBHOOK_SECRET: 'short' })).toThrow(/^(?!.*short).*openssl rand/)
  expect(() => targetIn({ ...env, TREELINE_WEBHOOK_URL: 'file:///hook' })).toThrow(/^(?!.*file:).*whole address/)
})
