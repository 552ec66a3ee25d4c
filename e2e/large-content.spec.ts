/** Where a page leaves some of a long list or text out, all of it can still be reached, and none of it is lost. */
import { parse } from 'yaml'
import { answer, call, speakerOf } from '../server/testing/stage/lines'
import { expectAccessible } from './accessibility'
import { expect, test } from './editor-fixtures'
import { RunPage } from './run-page'

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1)
const button = (within, name) => within.getByRole('button', { name, exact: true })

test('a long plan shows its start and end, and an edit keeps what lies between', async ({ page, server, models }) => {
  const subtasks = upTo(140).map((number) => ({ to: 'brush', task: `Paint board ${number}.` }))
  models.script = (request) => {
    if (speakerOf(request) === 'brush') return 'Painted.'
    return request.messages.length === 1 ? call('delegate', { reason: 'It is a fence.', subtasks }) : answer('Done.')
  }
  const yaml = 'supervisors: { root: { approvePlan: true, children: [brush] } }'
  const run = await server.run({ yaml, request: 'Paint the fence.' })
  await page.goto('/inbox')
  const plan = page.getByRole('list', { name: 'Subtasks' })
  await expect(plan).toContainText(/board 25\.Show more \(110 in between\)136.*board 140\.$/)
  await expect(page.getByRole('article')).toContainText('It has 140 subtasks. An approval covers them all')
  const [near, far] = await Promise.all([1, 140].map((board) => plan.getByText(`board ${board}.`).boundingBox()))
  expect(near.x).toBe(far.x)
  await expectAccessible(page)
  await plan.getByRole('button', { name: 'Show more' }).click()
  await expect(plan.getByRole('listitem').filter({ hasText: 'board 26.' })).toBeFocused()
  await expect(plan).toContainText(/board 125\.Show more \(10 in between\)136/)

  await button(page, 'Edit').click()
  await plan.getByRole('button', { name: 'Show more' }).click()
  const task = (number) => plan.getByLabel('Task', { exact: true }).nth(number - 1)
  await task(60).fill('')
  // A subtask that holds up the approval is never folded away.
  await page.reload()
  await expect(plan).toContainText('Show more (75 in between)')
  await task(60).fill('Sand board 60.')
  await expect(task(60)).toBeFocused()

  await button(page, 'Add a subtask').click()
  await button(page, 'Approve as edited').hover()
  await expect(page.getByRole('tooltip')).toHaveText('Subtask 141 needs a child and a task.')
  await plan.getByLabel('Child').last().fill('brush')
  await plan.getByLabel('Task', { exact: true }).last().fill('Paint the gate.')
  await button(page, 'Approve as edited').click()
  await expect(page.getByText('Nothing waits for you')).toBeVisible()
  expect(await server.settled(run.id)).toMatchObject({ status: 'succeeded' })
  const briefs = models.calls.filter((each) => speakerOf(each) === 'brush').map(({ messages }) => messages[0].text)
  const tasks = [...subtasks.map(({ task }) => task).with(59, 'Sand board 60.'), 'Paint the gate.']
  expect(briefs.map((text) => text.match(/(Paint|Sand) (board \d+|the gate)\./)?.[0]).sort()).toEqual(tasks.sort())
})

test('a long request is forked whole, whether or not it is edited', async ({ page, server, models }) => {
  const request = `${'Check the ledger.\n'.repeat(12_000)}Then sign it.`
  const run = new RunPage(page)
  const { id } = await server.run({ yaml: 'agents: { clerk: }', request })
  const box = page.getByRole('dialog').getByRole('textbox', { name: 'Request' })
  async function fork() {
    await button(page, 'Fork and run').click()
    await expect(page).not.toHaveURL(new RegExp(id))
    await run.expectStatus('Succeeded')
    return models.calls.at(-1).messages[0].text
  }

  await run.open(id)
  await button(run.header, 'Fork').click()
  await expect(page.getByRole('dialog')).toContainText('This is the start of 216,013 characters.')
  await expect(box).not.toBeEditable()
  expect(await fork()).toContain(request)

  await run.open(id)
  await button(run.header, 'Fork').click()
  await page.getByRole('button', { name: 'Edit them all' }).click()
  await expect(box).toBeFocused()
  await box.press('ControlOrMeta+End')
  await box.press('!')
  expect(await fork()).toContain(`${request}!`)
})

test('a paste of megabytes is sent whole, with a warning that it cannot outlive a reload', async ({
  page,
  server,
  models,
}) => {
  models.script = ({ messages }) => (messages.length === 1 ? call('escalate', { question: 'Which?' }) : answer('Done.'))
  const run = await server.run({ yaml: 'supervisors: { root: { children: [clerk] } }', request: 'File it.' })
  const [{ id }] = (await server.api.escalations.list.query({})).escalations
  const line = 'This one, and the next.\n'
  await page.context().grantPermissions(['clipboard-write'])
  await page.goto('/inbox')
  const box = page.getByRole('textbox', { name: 'Your answer' })
  await box.fill('Start. End.')
  await box.evaluate((element: HTMLTextAreaElement) => element.setSelectionRange(7, 7))
  await page.evaluate((line) => navigator.clipboard.writeText(line.repeat(230_000)), line)
  await page.keyboard.press('ControlOrMeta+v')
  await expect(page.getByRole('article')).toContainText('This is the start of 5,520,011 characters.')
  await expect(page.getByText('Your drafts are too long to outlive a reload')).toBeVisible()

  await button(page, 'Send answer').click()
  await expect(page.getByText('Answer sent')).toBeVisible()
  await server.settled(run.id)
  const { closing } = await server.api.escalations.get.query({ id })
  expect(JSON.stringify(closing).includes(JSON.stringify(`Start. ${line.repeat(230_000)}End.`))).toBe(true)
})

test('an agent with many tools gains one that is found by search', async ({ page, server, open }) => {
  const names = upTo(80).map((number) => `ledger_${number}`)
  const endpoints = Object.fromEntries(names.map((name) => [name, { path: `/${name}` }]))
  await server.api.tools.save.mutate({ name: 'books', type: 'http', url: server.url, endpoints })
  const tools = names.map((name) => `books/${name}`)
  const { editor, stored } = await open(JSON.stringify({ agents: { clerk: { tools: tools.slice(0, 70) } } }))
  await editor.card('clerk').click()
  await expect(editor.inspector).toContainText('Show more (45 in between)')

  await editor.button('Add a tool').click()
  await expect(page.getByRole('option', { name: 'books/*' })).toBeAttached()
  await expect(page.getByRole('dialog')).toContainText('Search to find the 31 others.')
  await page.keyboard.type('ledger_71')
  await page.getByRole('option', { name: 'ledger_71' }).click()
  await expect(editor.field('Tool 71')).toHaveValue('books/ledger_71')
  expect(parse(await stored()).agents.clerk.tools).toEqual(tools.slice(0, 71))
})

test('a search for a tool puts names before descriptions, and says when none matches', async ({ page, open }) => {
  const { editor, stored } = await open('agents: { clerk: {} }')
  await editor.card('clerk').click()
  await editor.button('Add a tool').click()
  const search = page.getByRole('combobox', { name: 'Tools' })
  await search.fill('zebra')
  await expect(page.getByRole('dialog')).toContainText('No tool matches.')
  await search.fill('refund')
  await expect(page.getByRole('option')).toHaveText([/^refund/, /^get_order/, /^read_policy/])
  await search.press('Enter')
  await expect(editor.field('Tool 1')).toHaveValue('sample-shop/refund')
  expect(parse(await stored()).agents.clerk.tools).toEqual(['sample-shop/refund'])
})

test('one of many trees is found by search, among the runs and the evals', async ({ page, server }) => {
  const create = (name) => server.api.trees.create.mutate({ yaml: `name: ${name}\nagents: { clerk: }` })
  const { id } = await create('oldest')
  for (const number of upTo(60)) await create(`desk-${number}`)
  await server.api.runs.start.mutate({ treeId: id, request: 'Practise.', rehearse: true })

  await page.goto('/runs')
  const filter = page.getByRole('combobox', { name: 'Tree', exact: true })
  await filter.click()
  await expect(page.getByRole('dialog')).toContainText('Search to find the 12 others.')
  await expectAccessible(page)
  await page.keyboard.type('old')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(`/runs?tree=${id}`)
  await expect(filter).toHaveText('oldest')

  await page.goto('/evals')
  await expect(button(page, 'Show more (49 left)')).toBeVisible()
  await page.getByLabel('Search trees').fill('old')
  await page.getByRole('link', { name: 'oldest' }).click()
  await expect(page).toHaveURL(new RegExp(`/evals\\?tree=${id}`))
})

test('the way up from a deep handoff names the nearest, and leads to the rest', async ({ page, server }) => {
  const below = (level) => (level < 6 ? `level-${level + 1}` : 'clerk')
  const levels = upTo(6).map((level) => [`level-${level}`, { mode: 'pipeline', children: [below(level)] }])
  const yaml = JSON.stringify({ supervisors: Object.fromEntries(levels) })
  const run = new RunPage(page)
  await run.open((await server.run({ yaml, request: 'Go down.', rehearse: true })).id)
  await run.selectHandoff('clerk')
  const trail = page.getByRole('navigation', { name: 'Handoffs above' }).getByRole('button')
  await expect(trail).toHaveText(['Overview', '…', 'level-5', 'level-6'])
  await trail.nth(1).click()
  await expect(trail).toHaveText(['Overview', '…', 'level-2', 'level-3'])
})
