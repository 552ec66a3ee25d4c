import type { ModelServer } from '../server/testing/model-server/model-server'
import type { Answer, SeenRequest } from '../server/testing/model-server/script'
import { answer, call, delegate, scriptFor, speakerOf } from '../server/testing/stage/lines'
import { expectAccessible } from './accessibility'
import { test as base, expect } from './fixtures'
import { RunPage } from './run-page'

const SERVICES = `
supervisors:
  root: { strategy: one-for-one, children: [api, workers] }
  api: { strategy: one-for-all, children: [auth, data] }
  workers: { strategy: one-for-one, children: [first, second, third] }
`
const TEAMS = { root: ['api', 'workers'], api: ['auth', 'data'], workers: ['first', 'second', 'third'] }
const AGENTS = [...TEAMS.api, ...TEAMS.workers]

const isFirstTurn = ({ messages }: SeenRequest) => messages.length === 1

/** Each supervisor briefs all its children and then answers. Each agent's call stays open. */
function holdingAgents(request: SeenRequest): Answer {
  const node = speakerOf(request)
  const team = TEAMS[node]
  if (!team) return { text: `Words from ${node}.`, hold: true }
  return isFirstTurn(request) ? delegate(...team) : answer(`All done by ${node}.`)
}

const callsWith = (models: ModelServer, status) =>
  models.calls
    .filter((each) => each.status === status)
    .map(speakerOf)
    .sort()

const expectAllHeld = (models: ModelServer) => expect.poll(() => callsWith(models, 'open')).toEqual(AGENTS.toSorted())

const test = base.extend<{ run: RunPage; start(yaml: string, more?: object): Promise<void> }>({
  run: ({ page }, use) => use(new RunPage(page)),
  start: ({ server, run }, use) =>
    use(async (yaml, more) => {
      const { id } = await server.api.runs.start.mutate({ yaml, request: 'Do the job.', ...more })
      await run.open(id)
    }),
})

test.beforeEach(({ models }) => {
  models.script = holdingAgents
})

test('the Crash button restarts one worker, a whole branch, or a one-for-all team', async ({ models, run, start }) => {
  await start(SERVICES)
  const aborted: string[] = []
  const cases = [
    { crash: 'first', outcome: 'Restarted by workers: first', redone: ['first'] },
    { crash: 'workers', outcome: 'Restarted by root: workers, first, second, third', redone: TEAMS.workers },
    { crash: 'auth', outcome: 'Restarted by api: auth, data', redone: TEAMS.api },
  ]
  for (const { crash, outcome, redone } of cases) {
    await expectAllHeld(models)
    await run.crash(crash)
    await expect(run.latestCrash.getByRole('listitem').last()).toHaveText(outcome)
    aborted.push(...redone)
    await expect.poll(() => callsWith(models, 'aborted')).toEqual(aborted.toSorted())
  }
  await expectAllHeld(models)

  await expect(run.card('first').getByRole('img')).toHaveAccessibleName('2 restarts')
  await expect(run.card('data').getByRole('img')).toHaveAccessibleName('1 restart')
  await expect(run.card('api').getByRole('img')).toHaveCount(0)
  await run.selectHandoff('data')
  await expect(run.section('What happened')).toContainText('Restarted with auth (one-for-all).')
  await expectAccessible(run.page)

  for (const each of models.calls) each.release()
  await run.expectStatus('Succeeded')
  await run.showOverview()
  await expect(run.section('Answer')).toContainText('All done by root.')
  await expect(run.section('Limits')).toContainText('marks an estimate')
})

test('streams from every depth, and goes on after a dropped connection and a restart', async ({
  models,
  server,
  page,
  run,
  start,
}) => {
  const sockets = []
  const received = []
  await page.routeWebSocket(/trpc/, (socket) => {
    const upstream = socket.connectToServer()
    upstream.onMessage((message) => {
      if (message[0] === '{') received.push(...(JSON.parse(message).result?.data?.data?.events ?? []))
      socket.send(message)
    })
    sockets.push(socket, upstream)
  })
  models.script = (request) =>
    isFirstTurn(request) ? holdingAgents(request) : { text: `Summary by ${speakerOf(request)}.`, hold: true }
  const release = (...nodes) => {
    for (const each of models.calls) if (nodes.includes(speakerOf(each))) each.release()
  }
  await start(SERVICES)
  for (const node of AGENTS) await expect(run.handoffs(node)).toContainText(`Words from ${node}.`)
  await run.selectHandoff('first')

  await Promise.all(sockets.splice(0).map((socket) => socket.close()))
  release(...TEAMS.api)
  await expect(run.handoffs('api')).toContainText('Summary by api.')
  await expect(run.section('Writing').getByRole('paragraph')).toHaveText('Words from first.')

  await server.restart()
  await expect(run.section('What happened')).toContainText('Treeline was restarted.')
  await expect(run.section('Writing').getByRole('paragraph')).toHaveText('Words from first.')
  await expect.poll(() => callsWith(models, 'open')).toEqual(['api', ...TEAMS.workers])
  models.script = (request) => ({ text: `Summary by ${speakerOf(request)}.`, hold: speakerOf(request) === 'root' })
  release('api', ...TEAMS.workers)
  await expect(run.handoffs('root')).toContainText('Summary by root.')
  release('root')
  await run.expectStatus('Succeeded')
  await expect(run.handoffs()).toHaveCount(8)

  const { events } = await server.api.runs.events.query({ id: run.id })
  expect(received).toEqual(events)

  const watched = await run.details.innerText()
  await page.reload()
  await expect(run.details).toHaveText(watched, { useInnerText: true })
})

test('ten tabs follow one run at once, and each can still act', async ({ models, context, page, start }) => {
  await start(SERVICES)
  const tabs = [new RunPage(page)]
  while (tabs.length < 10) {
    const tab = await context.newPage()
    // Ten pages of spinners, drawn without a graphics card, would slow the test.
    await tab.emulateMedia({ reducedMotion: 'reduce' })
    await tab.goto(page.url())
    tabs.push(new RunPage(tab))
  }
  for (const tab of tabs) await expect(tab.handoffs('third')).toContainText('Words from third.')
  await tabs.at(-1).crash('first')
  for (const tab of tabs) await expect(tab.latestCrash).toContainText('first crashed')
  await expectAllHeld(models)
  for (const each of models.calls) each.release()
  for (const tab of tabs) await tab.expectStatus('Succeeded')
})

test('markup from a model or a tool stays text in every place that shows it', async ({
  models,
  server,
  page,
  run,
  start,
}) => {
  const picture = `${server.url}/planted.png`
  const markup = `<img src="${picture}" onerror="window.ran=1"><script>window.ran=1</script> ![x](${picture}) [y](javascript:window.ran=1)`
  const loaded = []
  page.on('request', (request) => request.url().includes('planted.png') && loaded.push(request.url()))
  models.script = scriptFor({
    root: [
      call('delegate', { reason: markup, subtasks: [{ id: 'job', to: 'clerk', task: markup, inputs: markup }] }),
      call('revise', { id: 'job', corrections: markup }),
      call('forward', { id: 'job', reason: markup }),
    ],
    // The shop's refusal quotes the order that was asked for.
    clerk: [{ ...call('get_order', { orderId: markup }), text: markup }, 'First try.', { text: markup, hold: true }],
  })
  await start(
    '{ supervisors: { root: { children: [clerk] } }, agents: { clerk: { tools: [sample-shop/get_order] } } }',
    {
      request: markup,
    },
  )
  const expectOnlyText = async (place) => {
    await expect(place).toContainText('<script>window.ran=1</script>')
    await expect(page.locator('[src*="planted"], [href^="javascript"], [onerror]')).toHaveCount(0)
  }

  await expectOnlyText(run.section('Writing now'))
  for (const each of models.calls) each.release()
  await expectOnlyText(run.section('Answer'))
  await run.search('<script>window.ran=1</script>')
  await expectOnlyText(run.handoffs('clerk').locator('mark'))
  await run.selectHandoff('clerk')
  for (const title of ['Brief', 'Result', 'Revisions', 'Decision']) await expectOnlyText(run.section(title))
  await expectOnlyText(run.section('What happened').getByText('There is no order'))
  await page.getByRole('button', { name: 'Exact prompt' }).click()
  await expectOnlyText(page.getByRole('dialog'))

  expect(await page.evaluate('window.ran')).toBeUndefined()

  await page.goto(`/runs/${run.id}/compare/${run.id}`)
  await expectOnlyText(page.getByRole('region', { name: 'Answers' }))
  expect([loaded, await page.evaluate('window.ran')]).toEqual([[], undefined])
})

test('a handoff shows its brief, checks, decision and exact prompt, at a link of its own', async ({
  models,
  page,
  run,
  start,
}) => {
  const subtask = { id: 'poem', to: 'poet', task: 'Write a line.', inputs: 'It is about rain.', expect: 'One line.' }
  models.script = scriptFor({
    root: [
      call('delegate', { reason: 'The poet writes.', subtasks: [subtask] }),
      call('forward', { id: 'poem', reason: 'It needs no change.' }),
    ],
    poet: ['Sun all day.', 'Soft rain falls.'],
    judge: ['{"pass": true}'],
  })
  await start(`
supervisors: { root: { children: [poet] } }
agents: { poet: { checks: [{ contains: rain }, { judge: It is gentle. }] } }`)
  await expect(run.section('Answer')).toContainText('Soft rain falls.')
  await expectAccessible(page)

  await run.card('poet').click()
  await expect(page).toHaveURL(/brief=/)
  await page.reload()
  await expect(run.handoffs('poet')).toHaveAttribute('aria-selected', 'true')
  await expect(run.section('Brief')).toContainText(/Write a line.*It is about rain.*One line.*The poet writes/)
  await expect(run.section('Checks').getByRole('listitem')).toHaveText([/contains.*Passed/, /judge.*gentle.*Passed/])
  await expect(run.section('Decision')).toContainText(/handed the result up unchanged.*It needs no change/)
  await expect(run.section('What happened')).toContainText(/must contain "rain".*Sent back by its checks/)
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Exact prompt' }).click()
  const { system, messages } = models.calls.findLast((each) => speakerOf(each) === 'poet')
  for (const text of [system, ...messages.map((message) => message.text)]) {
    await expect(page.getByRole('dialog')).toContainText(text)
  }
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  models.script = () => answer('Here is another.')
  await run.showOverview()
  await run.followUp('Another, please.')
  await run.expectStatus('Succeeded')
  const opening = models.calls.findLast((each) => speakerOf(each) === 'root').messages[0].text
  expect(opening).toMatch(/Do the job.*Soft rain falls/s)
})

test('a run in trouble opens on its cause, and is decided in place', async ({ models, server, page, run, start }) => {
  await server.api.connections.save.mutate({ name: 'unpriced', ...models.provider() })
  models.script = scriptFor({ lookup: [call('cannot', { reason: 'There is no order 1042.' })] })
  await start('{ model: unpriced/model, supervisors: { root: { mode: pipeline, children: [lookup, refunds] } } }')
  await run.expectStatus('Waiting')
  await expect(run.section('Waiting for you')).toContainText('There is no order 1042.')
  await expect(run.header).toContainText('Cost unknown, so only the other limits hold')
  await expectAccessible(page)

  const wide = page.viewportSize()
  await page.setViewportSize({ width: 390, height: 800 })
  const middleOf = (part) => part.boundingBox().then(({ y, height }) => y + height / 2)
  const [cost, menu] = [run.header.getByText('Cost unknown'), run.header.getByLabel('More for this run')]
  await expect.poll(async () => Math.abs((await middleOf(cost)) - (await middleOf(menu)))).toBeLessThan(2)
  await page.setViewportSize(wide)

  await page.getByRole('button', { name: 'Abort run…' }).click()
  await page.getByRole('button', { name: 'Abort run', exact: true }).click()
  await run.expectStatus('Failed')
  await run.section('Where it began').getByRole('button', { name: 'lookup' }).click()
  await expect(run.section('Result')).toContainText('There is no order 1042.')
  await page.keyboard.press('j')
  await expect(run.section('Result')).toContainText('It needs "lookup", which is failed.')
})

test('a link to a run that does not exist says so', async ({ page }) => {
  await page.goto('/runs/missing')
  await expect(page.getByRole('heading', { name: 'Run not found' })).toBeVisible()
})

test('an idle node is crashed by pointing at it, which leaves a mark on the timeline', async ({
  models,
  page,
  run,
  start,
}) => {
  models.script = () => ({ text: 'Thinking', hold: true })
  await start(SERVICES)
  await run.card('auth').hover()
  await run.tree.getByRole('button', { name: 'Crash auth' }).click()
  await expect(page.getByRole('img', { name: 'auth crashed, with no brief open' })).toBeVisible()
})

test('Cancel stops every call', async ({ models, run, start }) => {
  await start(SERVICES)
  await expectAllHeld(models)
  await run.cancel()
  await run.expectStatus('Cancelled')
  await expect.poll(() => callsWith(models, 'aborted')).toEqual(AGENTS.toSorted())
  await expect(run.card('third')).toContainText('Stopped')
})

test('an answer given alone is marked, loads nothing, and is copied whole', async ({
  models,
  server,
  context,
  page,
  run,
  start,
}) => {
  const picture = `${server.url}/picture.png`
  const text = `**Bold** <img src="${picture}"> ![chart](${picture}) [link](javascript:void(0))\n\n${'word '.repeat(200_000)}end`
  models.script = () => answer(text)
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await start(SERVICES)

  await expect(run.section('Answer').locator('strong')).toHaveText('Bold')
  await expect(run.section('Answer')).toContainText('<img src=')
  await expect(run.section('Answer').locator('img, a[href^="javascript"]')).toHaveCount(0)
  await expect(run.handoffs('root')).toContainText('Answered alone')
  await page.getByRole('button', { name: 'Copy the answer' }).click()
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible()
  expect((await page.evaluate(() => navigator.clipboard.readText())) === text).toBe(true)
})

test('a rehearsal says what it is and what it did not check, also on a phone', async ({ page, run, start }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  await start('agents: { poet: { checks: [{ contains: rain }] } }', { rehearse: true })
  await expect(run.section('Answer')).toContainText('This was a rehearsal')
  await expect(page.getByText('Rehearsal', { exact: true })).toBeVisible()
  await page.getByRole('tab', { name: 'timeline' }).click()
  await run.handoffs('poet').click()
  await expect(run.section('Checks')).toContainText('Not evaluated')
  await expectAccessible(page)
})
